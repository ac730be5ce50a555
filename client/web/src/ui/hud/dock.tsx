// The bar along the bottom: what is selected, and a button for every order.

import { useComputed } from "@preact/signals";

import { ACTIONS, type Action } from "../../input/actions";
import { aim, usesTouch } from "../../input/hand";
import { act } from "../../session/session";
import { panels } from "../../session/state";
import { IconButton, Segments } from "../kit/buttons";
import { Icon, type IconName } from "../kit/icon";
import { Phrases } from "../kit/text";
import { dialog, isOver, report } from "../state";
import { DockedPreview } from "./preview";
import { TimelineBar } from "./timeline";

export function Dock() {
  const [orders, preview] = [panels.orders.value, panels.preview.value];
  const tool = useComputed(() => panels.tool.value?.tool).value;
  if (!orders) return null;
  const { summary, treasury, isAsked, hasPlanets, shares, timings } = orders;
  const hasSources = summary !== undefined;
  const isDocked = preview && aim.value && (usesTouch.value || aim.value.by === "list");
  const button = (icon: IconName, action: Action, isEnabled: boolean, label = action.label) => (
    <button
      class="order"
      disabled={!isEnabled && tool !== icon}
      aria-pressed={tool === icon || undefined}
      onClick={action.run}
    >
      <Icon name={icon} />
      {label}
      <kbd aria-hidden="true">{action.key[0]}</kbd>
    </button>
  );
  return (
    <section class="dock glass" aria-label="Orders">
      {(treasury ?? isAsked) !== undefined && (
        <div class="dock-empire">
          {treasury && (
            <button class="treasury" aria-pressed={tool === "buy"} onClick={ACTIONS.buy.run}>
              <Phrases phrases={treasury[0]} />
              <b class={treasury[1] && "warning"}>
                {ACTIONS.buy.label}
                {treasury[1] && <span class="on-offer">: {treasury[1]}</span>}{" "}
                <kbd aria-hidden="true">{ACTIONS.buy.key[0]}</kbd>
              </b>
            </button>
          )}
          {isAsked !== undefined && (
            <button aria-pressed={tool === "truces"} onClick={ACTIONS.truces.run}>
              <b class={isAsked ? "warning" : ""}>
                {isAsked ? "Answer" : ACTIONS.truces.label}{" "}
                <kbd aria-hidden="true">{ACTIONS.truces.key[0]}</kbd>
              </b>
            </button>
          )}
        </div>
      )}
      <div class="dock-options">
        <Segments label="Share to send" choices={shares} />
        <Segments label="Timing" choices={timings} />
      </div>
      <div class="dock-summary">
        <p class={hasSources ? "" : "quiet"}>
          {summary ?? "Drag from a planet of yours to send its fighters"}
        </p>
        {hasSources && <IconButton icon="close" label="Deselect" onClick={() => act("deselect")} />}
      </div>
      <div class="dock-orders">
        {button("all", ACTIONS.selectAll, true, "All")}
        {button("send", ACTIONS.send, hasSources)}
        {button("recall", ACTIONS.recall, hasSources)}
        {button("release", ACTIONS.release, hasSources)}
        {button("rally", ACTIONS.rally, hasPlanets)}
        {button("role", ACTIONS.role, hasPlanets)}
        {button("autopilot", ACTIONS.autopilot, true)}
      </div>
      {isDocked && <DockedPreview preview={preview} />}
    </section>
  );
}

/** For somebody with no team to command: the way to one, or back to the results. */
export function SpectatorDock() {
  const canSit = useComputed(() => panels.standings.value?.teams.some(({ seat }) => seat));
  return (
    <div class="spectator-dock">
      <TimelineBar />
      {isOver.value && !panels.timeline.value && (
        <button class="button primary" onClick={() => (report.value = "scores")}>
          Results
        </button>
      )}
      {canSit.value && (
        <button class="button primary" onClick={() => (dialog.value = "seats")}>
          Take a team
        </button>
      )}
    </div>
  );
}
