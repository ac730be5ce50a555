// The bar along the top: the clock, the race for planets, and the buttons for talking and menus.

import { useComputed } from "@preact/signals";

import { ACTIONS } from "../../input/actions";
import { isPinging } from "../../input/hand";
import { teamColour } from "../../palette";
import { panels } from "../../session/state";
import { ActionButton, IconButton } from "../kit/buttons";
import { Phrases } from "../kit/text";
import { dialog, isChatting, toggle } from "../state";

export function TopBar() {
  const pause = useComputed(() => panels.orders.value?.pause).value;
  return (
    <header class="top-bar">
      <Race />
      <nav aria-label="Match">
        <ActionButton action={ACTIONS.scores} icon="scores" />
        <ActionButton
          action={ACTIONS.ping}
          icon="ping"
          class="roomy-only"
          isOn={isPinging.value}
          onClick={() => toggle(isPinging)}
        />
        <ActionButton action={ACTIONS.chat} icon="chat" isOn={isChatting.value} />
        {pause && (
          <ActionButton
            action={ACTIONS.pause}
            icon={pause === "Resume" ? "play" : "pause"}
            label={pause}
          />
        )}
        <ActionButton action={ACTIONS.help} icon="help" class="roomy-only" />
        <IconButton
          icon="menu"
          label="Menu"
          shortcut="Esc"
          onClick={() => (dialog.value = "menu")}
        />
      </nav>
    </header>
  );
}

/** Every planet as a share of one bar, with a mark at the winning line. */
function Race() {
  const [standings, planets] = [panels.standings.value, panels.atlas.value?.planets.length];
  if (!standings || !planets) return null;
  const { clock, held, planetsToWin, progress } = standings;
  const share = (count: number) => `${(count / planets) * 100}%`;
  return (
    <>
      <time class="clock">{clock}</time>
      <div class="race">
        <div class="race-bar" aria-hidden="true">
          {held.map(([team, count]) => (
            <i key={team} style={{ width: share(count), background: teamColour(team) }} />
          ))}
          {planetsToWin !== undefined && <b style={{ left: share(planetsToWin) }} />}
        </div>
        <p>
          <Phrases phrases={progress} />
        </p>
      </div>
    </>
  );
}
