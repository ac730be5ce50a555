// How to play, with the controls of whatever the player is using.

import { ACTIONS, CONTROL_KEY } from "../../input/actions";
import { usesTouch } from "../../input/hand";
import { panels } from "../../session/state";
import { Dialog } from "../kit/dialog";
import { closeDialog } from "../state";

type Control = [input: string, effect: string];

const TOUCH: Control[] = [
  ["Drag planet to planet", "Send a share of its fighters"],
  ["Tap a planet or a fleet", "Select it"],
  ["Then tap a target", "See the odds; tap it again to send"],
  ["Tap space", "Select nothing"],
  ["Drag over space", "Move the map"],
  ["Pinch, twist", "Zoom, turn"],
  ["Double-tap", "Go close to a planet"],
];

const MOUSE: Control[] = [
  ["Drag planet to planet", "Send a share of its fighters"],
  ["Right-click a planet", "Send the selection there"],
  [`With Shift, with ${CONTROL_KEY}`, "Queue it; arrive together"],
  ["Click, Shift+click", "Select a planet or a fleet"],
  ["Shift+drag over space", "Select with a box"],
  ["Drag over space", "Move the map"],
  ["Wheel, right drag", "Zoom; turn"],
  ["Double-click", "Go close to a planet"],
];

function Controls({ heading, controls }: { heading: string; controls: Control[] }) {
  return (
    <>
      <h3 class="heading">{heading}</h3>
      <dl class={`controls ${heading.toLowerCase()}`}>
        {controls.map(([input, effect]) => (
          <div key={input}>
            <dt>{input}</dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export function Help() {
  const keys = Object.values(ACTIONS).map(({ key, label }): Control => [key[0], label]);
  keys.push(["WASD", "Move the map"], ["Q, E", "Turn"]);
  return (
    <Dialog label="How to play" class="help" onClose={closeDialog}>
      <div class="scrolls">
        {panels.atlas.value?.help.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
        {usesTouch.value ? (
          <Controls heading="Touch" controls={TOUCH} />
        ) : (
          <>
            <Controls heading="Mouse" controls={MOUSE} />
            <Controls heading="Keys" controls={keys} />
          </>
        )}
      </div>
    </Dialog>
  );
}
