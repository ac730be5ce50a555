// Says what the director is showing.

import type { BattleSide } from "../../../generated/core";
import { teamColour } from "../../palette";
import { panels } from "../../session/state";
import { Emblem, Phrases } from "../kit/text";

export function Caption() {
  const caption = panels.caption.value;
  if (!caption) return null;
  return (
    <section class="caption glass" aria-label="Caption">
      <h2>{caption.headline}</h2>
      <p>
        <Phrases phrases={caption.story} />
      </p>
      {caption.sides && <TugOfWar sides={caption.sides} />}
    </section>
  );
}

/** The two sides' fighters, at either end of a bar that their strengths share. */
function TugOfWar({ sides }: { sides: [BattleSide, BattleSide] }) {
  const [left, right] = sides;
  return (
    <div class="tug-of-war">
      <Emblem team={left.team} />
      <b>{left.ships}</b>
      {sides.map(({ team, strength }) => (
        <i key={team} style={{ flexGrow: String(strength), background: teamColour(team) }} />
      ))}
      <b>{right.ships}</b>
      <Emblem team={right.team} />
    </div>
  );
}
