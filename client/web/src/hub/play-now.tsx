// The two ways in: the best public match, or a new one.

import { useState } from "preact/hooks";

import { Icon } from "../ui/kit/icon";
import { type Room, roomUrl } from "./api";
import { CreateDialog } from "./create-dialog";
import { useCreation } from "./creation";
import { Seats } from "./seats";
import { choices, reach, rooms, secondsToStart } from "./state";
import { counted, startsIn } from "./words";

/** The fullest public lobby with a free team, or else such a war. */
function bestRoom(listed: Room[]): Room | undefined {
  const open = listed
    .filter(({ kind, players, teams }) => kind === "public" && players < teams)
    .sort((a, b) => b.players - a.players);
  return open.find((it) => it.phase === "lobby") ?? open.find((it) => it.phase !== "ended");
}

function prospect(room: Room | undefined): string {
  if (reach.value === "asking") return "Looking for a match…";
  if (reach.value === "silent") return "There is no match to join until the hub answers.";
  if (!room) {
    if (choices.value?.creates) return "You get a match of your own, against AIs.";
    return "This hub has no public match to offer. Join a listed one, or host your own.";
  }
  if (room.phase !== "lobby") return "A war is on, and you can take over from an AI.";
  if (room.players === 0) return "A lobby is open. AIs take the seats that stay empty.";
  const seconds = secondsToStart(room);
  const waiting = `${counted(room.players, "player")} waiting`;
  return seconds === undefined ? waiting : `${waiting} · ${startsIn(seconds)}`;
}

export function PlayNow() {
  const { create, isBusy, complaint } = useCreation();
  // The dialog keeps its choices, and what was typed, through a moment without the hub.
  const [offered, offer] = useState<typeof choices.value>(undefined);
  const [room, creates] = [bestRoom(rooms.value), choices.value?.creates];
  const label = (
    <>
      <Icon name="play" />
      {isBusy ? "Starting…" : "Play now"}
    </>
  );
  return (
    <section class="ways-in" aria-label="Play">
      {room ? (
        <a class="button primary" href={roomUrl(room)}>
          {label}
        </a>
      ) : (
        <button class="button primary" disabled={!creates || isBusy} onClick={() => create({})}>
          {label}
        </button>
      )}
      {creates !== false && (
        <button class="button" disabled={!creates} onClick={() => offer(choices.value)}>
          <Icon name="plus" />
          Create a match
        </button>
      )}
      <p class="prospect">
        {room && <Seats room={room} />}
        <span>{prospect(room)}</span>
      </p>
      {complaint && (
        <p class="bad" role="alert">
          {complaint}
        </p>
      )}
      {offered && <CreateDialog choices={offered} onClose={() => offer(undefined)} />}
    </section>
  );
}
