// The player's planets that are won, lost or in danger. A click on one goes there.

import { visitPlanet } from "../../map/camera";
import { ink } from "../../palette";
import { panels } from "../../session/state";

export function Alerts() {
  return (
    <div class="alerts">
      {panels.notices.value?.alerts.map(({ planet, phrase }, place) => (
        <button
          key={place}
          class="alert glass"
          style={{ color: ink(phrase.tone) }}
          onClick={() => visitPlanet(planet)}
        >
          {phrase.text}
        </button>
      ))}
    </div>
  );
}
