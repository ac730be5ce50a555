// The preset, the number of teams, the seed and the time limit. Only the leader can change them.

import type { Room } from "../../../generated/core";
import { ask } from "../../session/session";
import { IconButton, Menu } from "../kit/buttons";

/** Short enough to read out to a friend. */
const SEEDS = 1_000_000;
const MOST_TEAMS = 255;

export function MatchSettings({ room }: { room: Room }) {
  const { isLeader, presets, seats, seed, timeLimits } = room;
  const setTeams = (teams: number) => () =>
    ask({ teams: Math.min(Math.max(teams, 1), MOST_TEAMS) });
  const shuffle = () => ask({ seed: String(Math.floor(Math.random() * SEEDS)) });
  return (
    <fieldset class="match-settings" disabled={!isLeader}>
      <div>
        <small>Preset</small>
        <Menu label="Preset" choices={presets} />
      </div>
      <div>
        <small>Teams</small>
        <span class="joined">
          <IconButton icon="minus" label="Fewer teams" onClick={setTeams(seats.length - 1)} />
          <output aria-label="Number of teams">{seats.length || ""}</output>
          <IconButton icon="plus" label="More teams" onClick={setTeams(seats.length + 1)} />
        </span>
      </div>
      <div>
        <small>Seed</small>
        <span class="joined">
          <input
            key={seed}
            aria-label="Seed"
            inputMode="numeric"
            defaultValue={seed}
            onChange={(event) => ask({ seed: event.currentTarget.value })}
          />
          <IconButton icon="shuffle" label="New map" onClick={shuffle} />
        </span>
      </div>
      {timeLimits.length > 0 && (
        <div>
          <small>Time limit</small>
          <Menu label="Time limit" choices={timeLimits} />
        </div>
      )}
      <p class="quiet">{presets.find((preset) => preset.isChosen)?.meaning}</p>
    </fieldset>
  );
}
