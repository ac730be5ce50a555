// The words for an order that has not been given yet: beside a mouse, or clear of a finger.

import type { Preview } from "../../../generated/core";
import { aim, dropAim, giveOrder, usesTouch } from "../../input/hand";
import { spots } from "../../map/spots";
import { ink } from "../../palette";
import { act } from "../../session/session";
import { panels } from "../../session/state";
import { IconButton } from "../kit/buttons";

/** From the target's edge to the card, in pixels. */
const CLEARANCE = 24;

function Words({ lead, preview }: { lead: string; preview: Preview }) {
  return (
    <div class="preview-words" role="status">
      <h2 class="heading" style={{ color: ink(preview.tone) }}>
        {lead} {preview.action}
      </h2>
      <p>{preview.outcome}</p>
    </div>
  );
}

export function FloatingPreview() {
  const [preview, by] = [panels.preview.value, aim.value?.by];
  const target = preview && spots.planet(preview.target);
  if (!target || usesTouch.value || (by !== "hover" && by !== "drag")) return null;
  // It takes the side that has more room.
  const [isLeft, isBelow] = [target.x > innerWidth * 0.7, target.y < innerHeight * 0.25];
  const style = {
    left: `${target.x + (target.radius + CLEARANCE) * (isLeft ? -1 : 1)}px`,
    top: `${target.y + CLEARANCE * (isBelow ? 0.5 : -0.5)}px`,
    translate: `${isLeft ? -100 : 0}% ${isBelow ? 0 : -100}%`,
    borderColor: ink(preview.tone),
  };
  return (
    <div class="floating-preview glass" style={style}>
      <Words lead={by === "drag" ? "Let go to" : "Right-click to"} preview={preview} />
    </div>
  );
}

export function DockedPreview({ preview }: { preview: Preview }) {
  const { target: planet, ways } = preview;
  const by = aim.value?.by;
  const instead = (command: "select" | "toggle") => () => {
    act(command === "select" ? { select: { planet } } : { toggle: { planet } });
    dropAim();
  };
  return (
    <div class="docked-preview">
      <Words lead={by === "drag" ? "Let go to" : ""} preview={preview} />
      {by === "tap" && (
        <div class="buttons">
          <IconButton icon="close" label="Cancel" onClick={dropAim} />
          <button class="button small" onClick={instead("select")}>
            Select it
          </button>
          {panels.marks.peek()?.planets[planet]?.takesOrders && (
            <button class="button small" onClick={instead("toggle")}>
              Add it
            </button>
          )}
          <button
            class="button small primary"
            disabled={ways.length === 0}
            onClick={() => giveOrder({ planet })}
          >
            Go
          </button>
        </div>
      )}
    </div>
  );
}
