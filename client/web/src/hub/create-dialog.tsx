// Asks what kind of match to create.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Icon, type IconName } from "../ui/kit/icon";
import type { Choices } from "./api";
import { useCreation } from "./creation";
import { PRESET_MEANINGS, capitalised } from "./words";

const TEAMS = { fewest: 2, usual: 4 };
const MOST_NAME_CHARACTERS = 32;

export function CreateDialog({ choices, onClose }: { choices: Choices; onClose: () => void }) {
  const { create, isBusy, complaint } = useCreation();
  const [preset, setPreset] = useState(choices.presets[0]);
  const [teams, setTeams] = useState(Math.min(TEAMS.usual, choices.max_teams));
  const [name, setName] = useState("");
  const [listed, setListed] = useState(false);

  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current!.showModal();
    // The focus would go to the cross, and a stray Enter would close the dialog.
    dialog.current!.focus();
  }, []);
  const close = () => dialog.current!.close();
  const submit = (event: Event) => {
    event.preventDefault();
    create({ preset, teams, name: name.trim() || undefined, listed });
  };

  return (
    <dialog
      ref={dialog}
      class="glass create"
      aria-label="Create a match"
      tabIndex={-1}
      onClose={onClose}
      onMouseDown={(event) => event.target === dialog.current && close()}
    >
      <form class="dialog-body" onSubmit={submit}>
        <header>
          <h2>Create a match</h2>
          <Press icon="close" label="Close" onClick={close} />
        </header>
        <div class="cards" role="group" aria-label="Rules">
          {choices.presets.map((it) => (
            <button
              key={it}
              type="button"
              aria-pressed={it === preset}
              onClick={() => setPreset(it)}
            >
              <b>{capitalised(it)}</b>
              <small>{PRESET_MEANINGS.get(it.toLowerCase())}</small>
              {it === preset && <Icon name="check" />}
            </button>
          ))}
        </div>
        <div class="setting">
          <span>
            Teams
            <small>AIs play those that nobody takes.</small>
          </span>
          <Stepper teams={teams} most={choices.max_teams} onChange={setTeams} />
        </div>
        <label class="setting">
          Name
          <input
            value={name}
            placeholder="Optional"
            maxLength={MOST_NAME_CHARACTERS}
            autocomplete="off"
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <label class="setting">
          <span>
            List it publicly
            <small>
              {listed ? "Anybody can find it and join." : "Only those with its link can join."}
            </small>
          </span>
          <input
            type="checkbox"
            role="switch"
            checked={listed}
            onChange={() => setListed(!listed)}
          />
        </label>
        {complaint && (
          <p class="bad" role="alert">
            {complaint}
          </p>
        )}
        <button class="button primary" aria-busy={isBusy}>
          {isBusy ? "Starting…" : "Create"}
        </button>
      </form>
    </dialog>
  );
}

interface StepperProps {
  teams: number;
  most: number;
  onChange: (teams: number) => void;
}

function Stepper({ teams, most, onChange }: StepperProps) {
  const [fewer, more] = [() => onChange(teams - 1), () => onChange(teams + 1)];
  return (
    <div class="teams">
      <Press icon="minus" label="Fewer teams" disabled={teams <= TEAMS.fewest} onClick={fewer} />
      <output aria-label="Teams">{teams}</output>
      <Press icon="plus" label="More teams" disabled={teams >= most} onClick={more} />
    </div>
  );
}

interface PressProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

/** The game's own buttons and dialog would bring its whole session into this page. */
function Press({ icon, label, ...rest }: PressProps) {
  return (
    <button {...rest} type="button" class="icon-button" aria-label={label}>
      <Icon name={icon} />
    </button>
  );
}
