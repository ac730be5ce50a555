// Buttons, and the ways to offer the session's choices.

import type { Choice } from "../../../generated/core";
import type { Action } from "../../input/actions";
import { send } from "../../session/session";
import { Icon, type IconName } from "./icon";

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  /** The name of its key. */
  shortcut?: string;
  /** Written under the icon on a phone, which has no tooltips. */
  word?: string;
  /** Set only for a button that switches something. */
  isOn?: boolean;
  disabled?: boolean;
  class?: string;
}

export function IconButton({ icon, label, shortcut, word, isOn, ...rest }: IconButtonProps) {
  return (
    <button
      {...rest}
      type="button"
      class={`icon-button ${rest.class ?? ""}`}
      aria-label={label}
      aria-pressed={isOn}
      title={shortcut ? `${label} (${shortcut})` : label}
    >
      <Icon name={icon} />
      {word && <small class="narrow-only">{word}</small>}
    </button>
  );
}

type ActionButtonProps = { action: Action; icon: IconName } & Partial<IconButtonProps>;

export function ActionButton({ action: { label, key, run }, ...rest }: ActionButtonProps) {
  return <IconButton label={label} shortcut={key[0]} onClick={run} {...rest} />;
}

export function ChoiceButton({ choice }: { choice: Choice }) {
  return (
    <button class="button small" title={choice.meaning} onClick={() => send(choice.command)}>
      {choice.label}
    </button>
  );
}

interface ChoicesProps {
  label: string;
  choices: Choice[];
}

/** A few short choices, side by side. */
export function Segments({ label, choices }: ChoicesProps) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {choices.map(({ label, meaning, isChosen, command }) => (
        <button key={label} aria-pressed={isChosen} title={meaning} onClick={() => send(command)}>
          {label}
        </button>
      ))}
    </div>
  );
}

/** Choices with their meanings written out. */
export function Cards({ label, choices }: ChoicesProps) {
  return (
    <div class="cards" role="group" aria-label={label}>
      {choices.map(({ label, meaning, isChosen, command }) => (
        <button key={label} aria-pressed={isChosen} onClick={() => send(command)}>
          <b>{label}</b>
          <small>{meaning}</small>
          {isChosen && <Icon name="check" />}
        </button>
      ))}
    </div>
  );
}

export function Menu({ label, choices, disabled }: ChoicesProps & { disabled?: boolean }) {
  const chosen = choices.findIndex((choice) => choice.isChosen);
  const choose = (list: HTMLSelectElement) => {
    send(choices[list.selectedIndex]!.command);
    // It shows what the server has, which may yet refuse.
    list.selectedIndex = chosen;
  };
  return (
    <select
      aria-label={label}
      title={choices[chosen]?.meaning}
      value={String(chosen)}
      disabled={disabled === true || choices.length < 2}
      onChange={(event) => choose(event.currentTarget)}
    >
      {choices.map((choice, index) => (
        <option key={index} value={String(index)}>
          {/* The chosen one is also what the closed list shows, which has no room. */}
          {choice.meaning && !choice.isChosen ? `${choice.label}: ${choice.meaning}` : choice.label}
        </option>
      ))}
    </select>
  );
}
