// The player's fleets and planets, most threatened first.

import { useRef } from "preact/hooks";

import type { RosterEntry, Source } from "../../../generated/core";
import { giveOrder } from "../../input/hand";
import { targetOf } from "../../input/pointers";
import { visit, visitPlanet } from "../../map/camera";
import { act } from "../../session/session";
import { panels } from "../../session/state";
import { Toned } from "../kit/text";

const keyOf = (thing: Source) => JSON.stringify(thing);

function goTo(thing: Source): void {
  if ("planet" in thing) return visitPlanet(thing.planet);
  const fleet = panels.marks.value?.fleets.find(({ id }) => id === thing.fleet);
  if (fleet) visit(fleet.place);
}

/** With `togglesRows`, each click adds to the selection or takes from it, as Shift would. */
export function Roster({ togglesRows = false }) {
  const sections = panels.roster.value ?? [];
  // Rows do not move under the pointer, or a click would land on the wrong one.
  const pinned = useRef<string[]>([]);
  const pin = () => {
    pinned.current = sections.flatMap(({ entries }) => entries.map(({ thing }) => keyOf(thing)));
  };
  const rank = ({ thing }: RosterEntry) => {
    const place = pinned.current.indexOf(keyOf(thing));
    return place < 0 ? pinned.current.length : place;
  };
  return (
    <div class="scrolls" onPointerEnter={pin} onPointerLeave={() => (pinned.current = [])}>
      {sections.map(({ heading, entries }) => (
        <section key={heading} aria-label={heading}>
          <h2 class="heading">{heading}</h2>
          {[...entries]
            .sort((a, b) => rank(a) - rank(b))
            .map((entry) => (
              <Row key={keyOf(entry.thing)} entry={entry} toggles={togglesRows} />
            ))}
        </section>
      ))}
    </div>
  );
}

function Row({ entry, toggles }: { entry: RosterEntry; toggles: boolean }) {
  const { thing, name, strength, note, isSelected } = entry;
  const sendHere = (event: MouseEvent) => {
    event.preventDefault();
    if ("planet" in thing && !toggles) giveOrder(targetOf(thing.planet, event));
  };
  return (
    <button
      class={"fleet" in thing ? "row roster-row fleet" : "row roster-row"}
      aria-pressed={isSelected}
      onClick={(event) => act(toggles || event.shiftKey ? { toggle: thing } : { select: thing })}
      onDblClick={() => goTo(thing)}
      onContextMenu={sendHere}
    >
      <b>{name}</b>
      <small>{note && <Toned phrase={note} />}</small>
      <span>{strength}</span>
    </button>
  );
}
