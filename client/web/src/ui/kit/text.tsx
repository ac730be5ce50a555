// Teams and phrases in their colours.

import type { Phrase, TeamId } from "../../../generated/core";
import { EMBLEM_STROKE, TILE, emblemOf } from "../../emblems";
import { INK, ink, teamInk } from "../../palette";
import { panels } from "../../session/state";

export function teamName(team: TeamId): string {
  return panels.atlas.value?.teams[team]?.name ?? "";
}

/** Without a team it only keeps the place. */
export function Emblem({ team }: { team: TeamId | undefined }) {
  if (team === undefined) return <span class="emblem" />;
  const { path, isSolid, isOnTile } = emblemOf(team);
  const colour = isOnTile ? INK.dark : teamInk(team);
  const [corner, side] = [-TILE.reach, TILE.reach * 2];
  return (
    <svg class="emblem" viewBox="-13 -13 26 26" aria-hidden="true">
      {isOnTile && <rect x={corner} y={corner} width={side} height={side} fill={teamInk(team)} />}
      <path
        d={path}
        transform={`scale(${isOnTile ? TILE.shrink : 1})`}
        fill={isSolid ? colour : "none"}
        stroke={isSolid ? "none" : colour}
        stroke-width={EMBLEM_STROKE}
      />
    </svg>
  );
}

/** A team's emblem and name, over who commands it. */
export function TeamLabel({ team, crew }: { team: TeamId; crew: string }) {
  return (
    <span class="team-label">
      <Emblem team={team} />
      <b style={{ color: teamInk(team) }}>{teamName(team)}</b>
      <small>{crew}</small>
    </span>
  );
}

export function Toned({ phrase }: { phrase: Phrase }) {
  return <span style={{ color: ink(phrase.tone) }}>{phrase.text}</span>;
}

export function Phrases({ phrases }: { phrases: Phrase[] }) {
  return (
    <>
      {phrases.map((phrase, index) => (
        <Toned key={index} phrase={phrase} />
      ))}
    </>
  );
}

/** `share` goes from 0 to 1. */
export function Bar({ share, colour }: { share: number; colour: string }) {
  return (
    <span class="bar">
      <i style={{ width: `${share * 100}%`, background: colour }} />
    </span>
  );
}
