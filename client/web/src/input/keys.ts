// The keyboard. Keys go by their place, so the four that pan are under the left hand in any layout.

import { takeCamera } from "../map/camera";
import { send } from "../session/session";
import { panels } from "../session/state";
import { report } from "../ui/state";
import { ACTIONS, type Action } from "./actions";

const PAN_PIXELS_PER_SECOND = 900;
const ORBIT_RADIANS_PER_SECOND = 1.6;
/** After a slow frame the camera does not leap. */
const LONGEST_STEP_SECONDS = 0.1;

const STEERING: Record<string, [right: number, down: number, turn: number]> = {
  KeyW: [0, -1, 0],
  KeyA: [-1, 0, 0],
  KeyS: [0, 1, 0],
  KeyD: [1, 0, 0],
  ArrowUp: [0, -1, 0],
  ArrowLeft: [-1, 0, 0],
  ArrowDown: [0, 1, 0],
  ArrowRight: [1, 0, 0],
  KeyQ: [0, 0, -1],
  KeyE: [0, 0, 1],
};

const held = new Set<string>();
let steeredAtMs = 0;

export function listenToKeys(): void {
  addEventListener("keydown", press);
  addEventListener("keyup", ({ code }) => held.delete(code));
  addEventListener("blur", () => held.clear());
  for (const type of ["keydown", "pointerdown", "wheel"]) {
    addEventListener(type, () => send("stir"), { capture: true, passive: true });
  }
}

/** Call it once a frame. */
export function steerByKeys(nowMs: number): void {
  const seconds = Math.min((nowMs - steeredAtMs) / 1000, LONGEST_STEP_SECONDS);
  const pixels = PAN_PIXELS_PER_SECOND * seconds;
  steeredAtMs = nowMs;
  for (const code of held) {
    const [right, down, turn] = STEERING[code]!;
    takeCamera().pan(right * pixels, down * pixels);
    takeCamera().orbit(turn * ORBIT_RADIANS_PER_SECOND * seconds, 0);
  }
}

function press(event: KeyboardEvent): void {
  if (event.altKey || isForControl(event)) return;
  // A shortcut follows its letter, as in any program.
  const lettered = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
  const code = event.ctrlKey || event.metaKey ? `Ctrl+${lettered}` : event.code;
  const action = Object.values(ACTIONS).find(({ key }) => key[1] === code);
  if (action && isAvailable(action)) {
    event.preventDefault();
    if (!event.repeat) action.run();
  } else if (code in STEERING && isAtWar()) {
    held.add(code);
  }
}

/** Whether the key belongs to the field or the button that has the focus. */
function isForControl({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  return target.matches(["Enter", "Space"].includes(code) ? ":not(body)" : "input, select");
}

function isAtWar(): boolean {
  return panels.standings.value !== undefined && !document.querySelector("dialog[open]");
}

function isAvailable(action: Action): boolean {
  if ([ACTIONS.help, ACTIONS.stats].includes(action)) return true;
  const isTab = [ACTIONS.scores, ACTIONS.graphs, ACTIONS.events].includes(action);
  return isAtWar() || (isTab && report.value !== undefined);
}
