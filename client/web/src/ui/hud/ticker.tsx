// Events as lines to read and click, and a spectator's list of the latest.

import type { EventLine } from "../../../generated/core";
import { visitPlanet } from "../../map/camera";
import { panels } from "../../session/state";
import { Emblem, Phrases } from "../kit/text";
import { report } from "../state";

/** From this far, the planet and the fight around it are in view. */
const VISIT_DISTANCE = 230;

export function Ticker() {
  return (
    <div class="scrolls">
      <h2 class="heading">Events</h2>
      <EventList lines={panels.ticker.value ?? []} />
    </div>
  );
}

export function EventList({ lines }: { lines: EventLine[] }) {
  if (lines.length === 0) return <p class="empty">Nothing has happened yet.</p>;
  const goTo = (planet: EventLine["planet"]) => {
    report.value = undefined;
    visitPlanet(planet, VISIT_DISTANCE);
  };
  return (
    <div>
      {lines.map(({ time, team, words, planet }, index) => (
        <button key={index} class="row event" onClick={() => goTo(planet)}>
          <small>{time}</small>
          <Emblem team={team} />
          <span>
            <Phrases phrases={words} />
          </span>
        </button>
      ))}
    </div>
  );
}
