// Asks a newcomer's name, while the page is already joining under a stand-in.

import { ask } from "../../session/session";
import { guestName, settings } from "../../settings";
import { Dialog } from "../kit/dialog";
import { Wordmark } from "../kit/wordmark";

export const MOST_NAME_CHARACTERS = 32;

export function rename(typed: string): void {
  const before = settings.name.value || guestName;
  const name = typed.trim() || before;
  settings.name.value = name;
  if (name !== before) ask({ rename: name });
}

export function NamePrompt() {
  const submit = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    rename(event.currentTarget.querySelector("input")!.value);
  };
  return (
    <Dialog label="Welcome" class="welcome" head={<Wordmark />} onEscape={() => rename("")}>
      <form onSubmit={submit}>
        <p class="quiet">A war of tens of thousands of ships, and you command a side.</p>
        <label>
          What do they call you?
          <input
            autofocus
            placeholder={guestName}
            maxLength={MOST_NAME_CHARACTERS}
            autocomplete="nickname"
            enterKeyHint="go"
          />
        </label>
        <button class="button primary">Join</button>
      </form>
    </Dialog>
  );
}
