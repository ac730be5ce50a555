// The teams, best first, over the player's supply and income.

import { visitPlanet } from "../../map/camera";
import { panels } from "../../session/state";
import { Phrases, TeamLabel } from "../kit/text";

/** With more, nobody counts the rows down to their own. */
const FEW_TEAMS = 8;

export function Scoreboard() {
  const { teams = [], economy = [], rule } = panels.standings.value ?? {};
  return (
    <aside class="scoreboard glass roomy-only" aria-label="Scoreboard">
      {rule && <p class="rule quiet">{rule}</p>}
      <div class="score-row heading" aria-hidden="true">
        <span>Teams</span>
        <span>Planets</span>
        <span>Ships</span>
      </div>
      <div class="scrolls">
        {teams.map(({ team, crew, isOwn, isOut, planets, ships, whereabouts }, rank) => (
          <button
            key={team}
            class={isOut ? "score-row row out" : "score-row row"}
            aria-current={isOwn}
            onClick={() => visitPlanet(whereabouts)}
          >
            <TeamLabel
              team={team}
              crew={isOwn && teams.length > FEW_TEAMS ? `#${rank + 1} · ${crew}` : crew}
            />
            <b>{isOut ? "" : planets}</b>
            <span>{isOut ? "" : ships}</span>
          </button>
        ))}
      </div>
      {economy.length > 0 && (
        <p class="economy">
          <Phrases phrases={economy} />
        </p>
      )}
    </aside>
  );
}
