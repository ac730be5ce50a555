// The lobby's teams: who sits where, which AI plays the rest, and who is allied.

import type { Room } from "../../../generated/core";
import { teamInk } from "../../palette";
import { ChoiceButton, Menu } from "../kit/buttons";
import { Emblem, teamName } from "../kit/text";

export function Seats({ room }: { room: Room }) {
  return (
    <ul class="seats">
      {room.seats.map(({ crew, isManned, ais, alliances, handicaps, action }, team) => (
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
          {handicaps.length > 0 && (
            <Menu label={`${teamName(team)}'s handicap`} choices={handicaps} />
          )}
          <ChoiceButton choice={action} />
        </li>
      ))}
    </ul>
  );
}
