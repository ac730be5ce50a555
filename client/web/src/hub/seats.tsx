// A room's teams as a row of ships, of which those with a player are lit.

import type { Room } from "./api";

/** More would not fit a phone's line. The words beside them give the figures. */
const MOST_SHIPS = 8;

export function Seats({ room: { teams, players } }: { room: Room }) {
  const ships = Math.min(teams, MOST_SHIPS);
  const lit = Math.ceil((players / teams) * ships);
  return (
    <span class="seats" aria-hidden="true">
      {Array.from({ length: ships }, (_, index) => (
        <i key={index} class={index < lit ? "taken" : undefined} />
      ))}
    </span>
  );
}
