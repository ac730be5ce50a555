// The player's name and preferences.

import type { Signal } from "@preact/signals";

import { QUALITIES, settings } from "../../settings";
import { Dialog } from "../kit/dialog";
import { closeDialog, showsStats, toggle } from "../state";
import { MOST_NAME_CHARACTERS, rename } from "./name-prompt";

function Switch({
  label,
  meaning,
  flag,
}: {
  label: string;
  meaning: string;
  flag: Signal<boolean>;
}) {
  return (
    <label class="setting">
      <span>
        {label} <small>{meaning}</small>
      </span>
      <input type="checkbox" role="switch" checked={flag.value} onChange={() => toggle(flag)} />
    </label>
  );
}

export function Settings() {
  return (
    <Dialog label="Settings" onClose={closeDialog}>
      <label class="setting">
        Name
        <input
          defaultValue={settings.name.value}
          maxLength={MOST_NAME_CHARACTERS}
          onChange={(event) => rename(event.currentTarget.value)}
        />
      </label>
      <div class="setting">
        Graphics
        <div class="segments qualities" role="group" aria-label="Graphics">
          {QUALITIES.map((quality) => (
            <button
              key={quality}
              aria-pressed={quality === settings.quality.value}
              onClick={() => (settings.quality.value = quality)}
            >
              {quality}
            </button>
          ))}
        </div>
      </div>
      <Switch
        label="Me, allies, enemies"
        meaning="Blue, yellow and red, in place of each team's colour"
        flag={settings.coloursBySide}
      />
      <Switch label="Sound" meaning="Alarms, news and battle" flag={settings.sound} />
      <Switch label="Hints" meaning="They lead through a first match" flag={settings.showsHints} />
      <Switch label="Statistics" meaning="The link, and what a frame costs" flag={showsStats} />
    </Dialog>
  );
}
