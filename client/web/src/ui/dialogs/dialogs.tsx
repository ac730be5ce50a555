// Shows the dialog that is open. The short ones are here too.

import { ask, send } from "../../session/session";
import { panels } from "../../session/state";
import { Roster } from "../hud/roster";
import { ChoiceButton } from "../kit/buttons";
import { Dialog } from "../kit/dialog";
import { Phrases, TeamLabel } from "../kit/text";
import { closeDialog, dialog } from "../state";
import { Help } from "./help";
import { Invite } from "./invite";
import { MainMenu } from "./menu";
import { Settings } from "./settings";

const DIALOGS = {
  menu: MainMenu,
  help: Help,
  settings: Settings,
  invite: Invite,
  forces: Forces,
  seats: OpenSeats,
  giveUp: GiveUp,
};

export function Dialogs() {
  const Open = dialog.value && DIALOGS[dialog.value];
  return Open ? <Open /> : null;
}

function Forces() {
  return (
    <Dialog label="Your forces" onClose={closeDialog}>
      <p class="economy">
        <Phrases phrases={panels.standings.value?.economy ?? []} />
      </p>
      <Roster togglesRows />
      <button class="button primary" onClick={closeDialog}>
        Done
      </button>
    </Dialog>
  );
}

function OpenSeats() {
  const open = panels.standings.value?.teams.filter(({ seat }) => seat) ?? [];
  const sitAnywhere = () => {
    ask({ sit: undefined });
    closeDialog();
  };
  return (
    <Dialog label="Take a team" onClose={closeDialog}>
      <ul class="open-seats scrolls">
        {open.map(({ team, crew, planets, seat }) => (
          <li key={team}>
            <TeamLabel team={team} crew={crew} />
            <small>{planets === "1" ? "1 planet" : `${planets} planets`}</small>
            <span onClick={closeDialog}>
              <ChoiceButton choice={seat!} />
            </span>
          </li>
        ))}
      </ul>
      <button class="button primary" onClick={sitAnywhere}>
        Any free team
      </button>
    </Dialog>
  );
}

function GiveUp() {
  const choice = panels.orders.value?.giveUp;
  if (!choice) return null;
  const confirm = () => {
    closeDialog();
    send(choice.command);
  };
  return (
    <Dialog label={choice.label} onClose={closeDialog}>
      <p>{choice.meaning}</p>
      <div class="buttons">
        <button class="button" onClick={closeDialog}>
          Stay
        </button>
        <button class="button danger" onClick={confirm}>
          {choice.label}
        </button>
      </div>
    </Dialog>
  );
}
