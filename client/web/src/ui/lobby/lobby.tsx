// The lobby: the map that the settings give, beside the seats, the people and the chat.

import { useSignal } from "@preact/signals";

import type { Room } from "../../../generated/core";
import { ACTIONS } from "../../input/actions";
import { ask } from "../../session/session";
import { panels } from "../../session/state";
import { Chat, RecentChat } from "../chat";
import { ActionButton, IconButton } from "../kit/buttons";
import { Icon } from "../kit/icon";
import { MapSlot } from "../kit/map-slot";
import { Toned } from "../kit/text";
import { Wordmark } from "../kit/wordmark";
import { Banners, Toasts } from "../notices";
import { People } from "../people";
import { dialog } from "../state";
import { MatchSettings } from "./match-settings";
import { Handicaps, Seats } from "./seats";

/** On a phone only one of these shows at a time. */
const TABS = ["Teams", "Match", "People", "Chat"] as const;

export function Lobby() {
  const tab = useSignal<(typeof TABS)[number]>("Teams");
  const room = panels.room.value;
  if (!room) return null;
  const contents = {
    Teams: (
      <>
        {room.mods.map(([title, description]) => (
          <p class="mod" key={title}>
            <strong>{title}</strong> {description}
          </p>
        ))}
        <Seats room={room} />
        <Handicaps room={room} />
      </>
    ),
    Match: <MatchSettings room={room} />,
    People: <People />,
    Chat: <Chat />,
  };
  return (
    <main class="lobby">
      <header class="lobby-head">
        <Wordmark />
        <button class="button" onClick={() => (dialog.value = "invite")}>
          <Icon name="invite" /> Invite
        </button>
        <ActionButton action={ACTIONS.help} icon="help" />
        <IconButton icon="menu" label="Menu" onClick={() => (dialog.value = "menu")} />
      </header>
      <MapSlot>
        <Banners />
        {room.phase === "countdown" && (
          <p key={room.nextStart.text} class="countdown" role="status">
            {room.nextStart.text}
          </p>
        )}
        <div class="slot-foot">
          <div class="narrow-only">{tab.value !== "Chat" && <RecentChat />}</div>
          <Toasts />
        </div>
      </MapSlot>
      <div class="lobby-panel glass">
        <nav class="segments narrow-only" aria-label="Lobby">
          {TABS.map((name) => (
            <button key={name} aria-pressed={tab.value === name} onClick={() => (tab.value = name)}>
              {name}
            </button>
          ))}
        </nav>
        {TABS.map((name) => (
          <section key={name} data-tab={name} class={tab.value === name ? "" : "roomy-only"}>
            <h2 class="heading roomy-only">{name}</h2>
            {contents[name]}
          </section>
        ))}
        <Readiness room={room} />
      </div>
    </main>
  );
}

function Readiness({ room: { team, isReady, isLeader, phase, nextStart } }: { room: Room }) {
  return (
    <footer>
      <p>
        <Toned phrase={nextStart} />
      </p>
      <div class="buttons">
        {isLeader && phase === "lobby" && (
          <button class="button" title="Do not wait for the others" onClick={() => ask("start")}>
            Start now
          </button>
        )}
        {team === undefined ? (
          <button class="button primary" onClick={() => ask({ sit: undefined })}>
            Take a seat
          </button>
        ) : (
          <button
            class={isReady ? "button" : "button primary"}
            onClick={() => ask({ ready: !isReady })}
          >
            {isReady ? "Not ready" : "Ready"}
          </button>
        )}
      </div>
    </footer>
  );
}
