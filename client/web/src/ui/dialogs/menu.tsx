// The menu, in the lobby and during a match.

import { hubUrl } from "../../address";
import { ask, leave } from "../../session/session";
import { panels } from "../../session/state";
import { Dialog } from "../kit/dialog";
import { People } from "../people";
import { ReplayButtons } from "../report/replay-buttons";
import { type DialogName, closeDialog, dialog, isAtWar } from "../state";

export function MainMenu() {
  const giveUp = panels.orders.value?.giveUp;
  const entry = (label: string, opens: DialogName) => (
    <button class="button" onClick={() => (dialog.value = opens)}>
      {label}
    </button>
  );
  return (
    <Dialog label="Menu" onClose={closeDialog}>
      <button class="button primary" onClick={closeDialog}>
        Back to the game
      </button>
      <div class="menu-entries">
        {entry("Invite friends", "invite")}
        {entry("Settings", "settings")}
        {entry("How to play", "help")}
        <TakeBackButton />
        {giveUp && entry(giveUp.label, "giveUp")}
        <LeaveButton />
      </div>
      <ReplayButtons />
      {isAtWar.value && (
        <div class="scrolls">
          <h3 class="heading">People</h3>
          <People />
        </div>
      )}
    </Dialog>
  );
}

export function TakeBackButton() {
  if (!panels.gallery.value?.mayTakeBack) return null;
  const go = () => {
    closeDialog();
    ask("takeBack");
  };
  return (
    <button class="button" onClick={go}>
      Take back a minute
    </button>
  );
}

export function LeaveButton() {
  const go = () => {
    closeDialog();
    leave();
    if (hubUrl) location.assign(hubUrl);
  };
  return (
    <button class="button" onClick={go}>
      Leave
    </button>
  );
}
