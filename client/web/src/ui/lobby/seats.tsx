// The lobby's teams: who sits where, which AI plays the rest, and who is allied.

import type { Room } from "../../../generated/core";
import { teamInk } from "../../palette";
import { ChoiceButton, Menu } from "../kit/buttons";
import { Emblem, teamName } from "../kit/text";

export function Seats({ room }: { room: Room }) {
  return (
    <ul class="seats">
      {room.seats.map(({ crew, isManned, ais, alliances, action }, team) => (
        <li key={team} class={team === room.team ? "own" : ""} aria-label={teamName(team)}>
          <Emblem team={team} />
          <b style={{ color: teamInk(team) }}>{teamName(team)}</b>
          {ais.length > 0 ? (
            <Menu label={`${teamName(team)}'s AI`} choices={ais} />
          ) : (
            <bdi class={isManned ? "name" : "name quiet"}>{crew}</bdi>
          )}
          {alliances.length > 0 && (
            <Menu label={`${teamName(team)}'s allies`} choices={alliances} />
          )}

          <ChoiceButton choice={action} />
        </li>
      ))}
    </ul>
  );
}

/** Folded away, since few matches have any, and a seat's row has no room for a third menu. */
export function Handicaps({ room }: { room: Room }) {
  const rows = room.seats.flatMap(({ handicaps }, team) =>
    handicaps.length > 0 ? [{ handicaps, team }] : [],
  );
  if (rows.length === 0) return null;
  // Whoever cannot change them gets only those that are set, and should not miss these.
  const isNews = rows.some(({ handicaps }) => handicaps.length === 1);
  return (
    <details class="handicaps" open={isNews || undefined}>
      <summary class="quiet">Handicaps</summary>
      <ul class="seats">
        {rows.map(({ handicaps, team }) => (
          <li key={team}>
            <Emblem team={team} />
            <b style={{ color: teamInk(team) }}>{teamName(team)}</b>
            <Menu label={`${teamName(team)}'s handicap`} choices={handicaps} />
          </li>
        ))}
      </ul>
    </details>
  );
}
