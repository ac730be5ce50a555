// Chooses the screen: a failure, the wait for the server, the lobby or the war.

import { useComputed } from "@preact/signals";

import { failure, panels } from "../session/state";
import { settings } from "../settings";
import { Dialogs } from "./dialogs/dialogs";
import { NamePrompt } from "./dialogs/name-prompt";
import { Caption } from "./hud/caption";
import { Hud } from "./hud/hud";
import { Lobby } from "./lobby/lobby";
import { FailureScreen, Splash } from "./splash";
import { isAtWar, showsStats } from "./state";
import { StatsPanel } from "./stats-panel";

export function App() {
  const isInLobby = useComputed(() => {
    const phase = panels.room.value?.phase;
    return phase === "lobby" || phase === "countdown";
  });
  if (failure.value) return <FailureScreen failure={failure.value} />;
  return (
    <>
      {isAtWar.value ? <Hud /> : isInLobby.value ? <Lobby /> : <Splash />}
      {settings.name.value ? <Dialogs /> : <NamePrompt />}
      {showsStats.value && <StatsPanel />}
    </>
  );
}

/** Inside another page the war only decorates, so it says nothing of itself. */
export function Embedded() {
  if (failure.value) return <div class="splash" />;
  return (
    <div class="embedded">
      <Caption />
    </div>
  );
}
