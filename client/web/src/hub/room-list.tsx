// The rooms that chose to be listed.

import { useState } from "preact/hooks";

import { type Room, roomUrl } from "./api";
import { reach, rooms, secondsToStart } from "./state";
import { capitalised, counted, startsIn } from "./words";

const SHOWN_AT_FIRST = 5;

const SILENCES = {
  asking: "Asking the hub for its matches…",
  silent: "The hub does not answer. This page will go on trying.",
  answers: "No match is listed just now.",
};

/** Only the hub says of what kind a room is, so no name can pass for the hub's own. */
const OWNERS = { public: "This hub’s", created: "A visitor’s", hosted: "Somebody’s own server" };

function progress(room: Room): string {
  const seconds = secondsToStart(room);
  switch (room.phase) {
    case "lobby":
      return seconds === undefined ? "in the lobby" : startsIn(seconds);
    case "countdown":
      return "starting";
    case "paused":
    case "ended":
      return room.phase;
    default:
      return counted(room.ships, "ship");
  }
}

function Entry({ room }: { room: Room }) {
  const kind = room.kind === "galaxy" ? "public" : room.kind;
  const owner = kind === "public" || kind === "created" ? kind : "hosted";
  const nameId = `name-${room.room}`;
  return (
    <li>
      <div class="title">
        <bdi id={nameId} class="name">
          {room.name}
        </bdi>
        <span class={`owner ${owner}`}>{OWNERS[owner]}</span>
      </div>
      <small>
        <bdi class="name">{capitalised(room.preset)}</bdi>
        <span>
          {room.players}/{room.teams} players
        </span>
        <span class={room.phase === "lobby" ? "gathering" : undefined}>{progress(room)}</span>
      </small>
      <a class="button small watch" href={roomUrl(room, "watch")} aria-describedby={nameId}>
        Watch
      </a>
      <a class="button small" href={roomUrl(room)} aria-describedby={nameId}>
        Join
      </a>
    </li>
  );
}

export function RoomList() {
  const [showsAll, setShowsAll] = useState(false);
  const listed = rooms.value.filter((room) => room.kind !== "live");
  const shown = showsAll ? listed : listed.slice(0, SHOWN_AT_FIRST);
  return (
    <section class="rooms" aria-labelledby="rooms-heading">
      <h2 id="rooms-heading" class="heading">
        Open matches
      </h2>
      <div class="glass">
        {listed.length === 0 ? (
          <p class={reach.value === "silent" ? "warning" : "quiet"} role="status">
            {SILENCES[reach.value]}
          </p>
        ) : (
          <ul>
            {shown.map((room) => (
              <Entry key={room.room} room={room} />
            ))}
          </ul>
        )}
        {shown.length < listed.length && (
          <button class="more" onClick={() => setShowsAll(true)}>
            Show all {listed.length}
          </button>
        )}
      </div>
    </section>
  );
}
