// What the front page knows of its hub, kept fresh for as long as somebody can see it.

import { signal } from "@preact/signals";

import { type Choices, type Room, fetchChoices, fetchRooms } from "./api";

const REFRESH_MS = 3_000;
/** A host reports every 2 s, so a countdown in the list may be this far behind. */
const REPORT_LAG_MS = 3_500;

export const reach = signal<"asking" | "answers" | "silent">("asking");
export const rooms = signal<Room[]>([]);
export const choices = signal<Choices | undefined>(undefined);
export const isVisible = signal(!document.hidden);

const nowMs = signal(Date.now());
/** When each lobby starts, by room. */
let startsMs = new Map<string, number>();

/** Counts down between two refreshes. */
export function secondsToStart({ room }: Room): number | undefined {
  const startMs = startsMs.get(room);
  return startMs && Math.max(0, Math.round((startMs - nowMs.value) / 1000));
}

function noteStarts(listed: Room[]): void {
  const known = startsMs;
  startsMs = new Map();
  for (const { room, starts_in_seconds: seconds } of listed) {
    if (seconds === null) continue;
    const [told, before] = [Date.now() + seconds * 1000, known.get(room) ?? Infinity];
    // A late report must not make the count go up.
    startsMs.set(room, told - before < REPORT_LAG_MS ? Math.min(told, before) : told);
  }
}

let isAsking = false;
/** One lost answer must not empty the list, and have the live war load again. */
let mayMissOne = false;

async function refresh(): Promise<void> {
  if (isAsking || document.hidden) return;
  isAsking = true;
  try {
    const [listed, offered] = await Promise.all([fetchRooms(), choices.value ?? fetchChoices()]);
    noteStarts(listed);
    [rooms.value, choices.value, reach.value] = [listed, offered, "answers"];
    mayMissOne = true;
  } catch {
    // A hub that comes back may have other settings.
    if (!mayMissOne) [rooms.value, choices.value, reach.value] = [[], undefined, "silent"];
    mayMissOne = false;
  }
  isAsking = false;
}

export function followHub(): void {
  document.addEventListener("visibilitychange", () => {
    isVisible.value = !document.hidden;
    void refresh();
  });
  setInterval(() => void refresh(), REFRESH_MS);
  setInterval(() => (nowMs.value = Date.now()), 1000);
  void refresh();
}
