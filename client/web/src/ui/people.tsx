// Who is here. A host or a moderator can kick and ban from this list.

import { useSignal } from "@preact/signals";

import type { Person } from "../../generated/core";
import { panels } from "../session/state";
import { ChoiceButton, IconButton } from "./kit/buttons";
import { Emblem, Toned } from "./kit/text";
import { toggle } from "./state";

export function People() {
  const { listed = [], count = 0 } = panels.people.value ?? {};
  return (
    <ul class="people" aria-label="People">
      {listed.map((person) => (
        <PersonRow key={person.id} {...person} />
      ))}
      {count > listed.length && <li class="quiet">and {count - listed.length} more</li>}
    </ul>
  );
}

function PersonRow({ name, team, isMe, tags, roundTripMs, sanctions }: Person) {
  // Two steps, so that a slip of the finger bans nobody.
  const showsSanctions = useSignal(false);
  return (
    <li>
      <Emblem team={team} />
      <bdi class={isMe ? "name warning" : "name"}>{name}</bdi>
      {showsSanctions.value ? (
        sanctions.map((choice) => <ChoiceButton key={choice.label} choice={choice} />)
      ) : (
        <span class="tags">
          {tags.map((tag) => (
            <Toned key={tag.text} phrase={tag} />
          ))}
          {roundTripMs !== undefined && <small>{roundTripMs} ms</small>}
        </span>
      )}
      {sanctions.length > 0 && (
        <IconButton
          icon="close"
          label={`Remove ${name}`}
          isOn={showsSanctions.value}
          onClick={() => toggle(showsSanctions)}
        />
      )}
    </li>
  );
}
