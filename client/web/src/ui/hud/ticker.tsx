// Events as lines to read and click, and a spectator's list of the latest.

import type { EventLine } from "../../../generated/core";
import { visitPlanet } from "../../map/camera";
import { ask } from "../../session/session";
import { panels } from "../../session/state";
import { Emblem, Phrases } from "../kit/text";
import { isOver, report } from "../state";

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
  const goTo = ({ planet, tick }: EventLine) => {
    if (isOver.value) ask({ rewind: tick });
    report.value = undefined;
    visitPlanet(planet, VISIT_DISTANCE);
  };
  return (
    <div>
      {lines.map((line, index) => (
        <button key={index} class="row event" onClick={() => goTo(line)}>
          <small>{line.time}</small>
          <Emblem team={line.team} />
          <span>
            <Phrases phrases={line.words} />
          </span>
        </button>
      ))}
    </div>
  );
}
