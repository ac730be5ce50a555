// Everything that has a key. Buttons, the keyboard and the help all read this table.

import type { Share } from "../../generated/core";
import { takeCamera, toggleDirector, visitBiggestBattle, visitPlanet, zoom } from "../map/camera";
import { act, send } from "../session/session";
import { panels } from "../session/state";
import { dialog, isChatting, isHudHidden, showsStats, toggle, toggleReport } from "../ui/state";
import { dropAim, hand, isPinging } from "./hand";
import { cancelDrag, ping } from "./pointers";

export interface Action {
  label: string;
  /** As it is shown, and as `KeyboardEvent.code` has it. */
  key: [name: string, code: string];
  run: () => void;
}

/** What shortcuts are held with. */
export const CONTROL_KEY = navigator.userAgent.includes("Mac") ? "Cmd" : "Ctrl";
const ZOOM_STEP = 0.7;

const action = (label: string, key: Action["key"], run: () => void): Action => ({
  label,
  key,
  run,
});
const letter = (name: string): Action["key"] => [name, `Key${name}`];
const share = (digit: number, share: Share) =>
  action(`Send ${digit * 25}%`, [`${digit}`, `Digit${digit}`], () => act({ share }));

export const ACTIONS = {
  selectAll: action("Select all", [`${CONTROL_KEY}+A`, "Ctrl+KeyA"], () => act("selectAll")),
  quarter: share(1, "quarter"),
  half: share(2, "half"),
  threeQuarters: share(3, "three_quarters"),
  whole: share(4, "all"),
  send: action("Send", letter("T"), () => act({ tool: "send" })),
  recall: action("Recall", letter("X"), () => act("recall")),
  release: action("Release", ["Del", "Delete"], () => act("release")),
  rally: action("Rally", letter("R"), () => act({ tool: "rally" })),
  role: action("Role", letter("C"), () => act({ tool: "role" })),
  autopilot: action("Autopilot", letter("O"), () => act({ tool: "autopilot" })),
  buy: action("Buy", letter("V"), () => act({ tool: "buy" })),
  truces: action("Truces", letter("Y"), () => act({ tool: "truces" })),
  inspect: action("Inspect a planet", letter("I"), () => act({ tool: "inspect" })),
  forces: action("Your forces", letter("F"), () => (dialog.value = "forces")),
  nextFleet: action("Next fleet", letter("N"), () => act("nextFleet")),
  latestAlert: action("Latest alert", ["Space", "Space"], () =>
    visitPlanet(panels.notices.value?.alerts[0]?.planet),
  ),
  wholeMap: action("Whole map", letter("M"), () => takeCamera().showWholeMap()),
  battle: action("Biggest battle", letter("B"), visitBiggestBattle),
  director: action("Director", letter("Z"), toggleDirector),
  zoomIn: action("Zoom in", ["=", "Equal"], () => zoom(ZOOM_STEP)),
  zoomOut: action("Zoom out", ["-", "Minus"], () => zoom(1 / ZOOM_STEP)),
  ping: action("Ping the map", letter("G"), () => (hand.at ? ping(hand.at) : toggle(isPinging))),
  chat: action("Chat", ["Enter", "Enter"], () => toggle(isChatting)),
  pause: action("Pause", letter("P"), () =>
    panels.timeline.value ? send({ wind: "pause" }) : act("pause"),
  ),
  skipBack: action("Watching: back 10 s", [",", "Comma"], () => send({ wind: "skipBack" })),
  skipAhead: action("Watching: ahead 10 s", [".", "Period"], () => send({ wind: "skipAhead" })),
  slower: action("Watching: slower", ["[", "BracketLeft"], () => send({ wind: "slower" })),
  faster: action("Watching: faster", ["]", "BracketRight"], () => send({ wind: "faster" })),
  goLive: action("Watching: go live", ["End", "End"], () => send({ wind: "leave" })),
  scores: action("Scores", letter("L"), () => toggleReport("scores")),
  graphs: action("Graphs", letter("K"), () => toggleReport("graphs")),
  events: action("Events", letter("J"), () => toggleReport("events")),
  hide: action("Hide the interface", letter("H"), () => toggle(isHudHidden)),
  help: action("Help", ["F1", "F1"], () => (dialog.value = "help")),
  stats: action("Statistics", ["F3", "F3"], () => toggle(showsStats)),
  back: action("Back, or the menu", ["Esc", "Escape"], goBack),
};

/** Undoes the latest thing that is open or under way. With nothing left, it opens the menu. */
function goBack(): void {
  const open = [isPinging, isChatting, isHudHidden].find((flag) => flag.value);
  if (cancelDrag()) return;
  dropAim();
  if (open) open.value = false;
  else if (panels.tool.value) act("closeTool");
  else if (panels.orders.value?.summary) act("deselect");
  else dialog.value = "menu";
}
