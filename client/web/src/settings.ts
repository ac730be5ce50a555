// What the browser remembers: the player's key, name and preferences.

import { type Signal, signal } from "@preact/signals";

import type { Quality } from "./draw";

const PREFIX = "myriad.";
const SEED_BYTES = 32;

/** Where site data is blocked, even naming a store throws. A tab's own store outlasts a reload. */
function withStore<T>(use: (store: Storage) => T): T | undefined {
  for (const store of ["localStorage", "sessionStorage"] as const) {
    try {
      return use(window[store]);
    } catch {
      continue;
    }
  }
  return undefined;
}

function read(key: string): unknown {
  return withStore((store) => JSON.parse(store.getItem(PREFIX + key) ?? "null") as unknown);
}

function write(key: string, value: unknown): void {
  withStore((store) => store.setItem(PREFIX + key, JSON.stringify(value)));
}

export function remembered<T>(key: string, fallback: T, allowed?: readonly T[]): Signal<T> {
  const kept = read(key) as T;
  const isSound = allowed ? allowed.includes(kept) : typeof kept === typeof fallback;
  const setting = signal(isSound ? kept : fallback);
  setting.subscribe((value) => {
    if (value !== (read(key) ?? fallback)) write(key, value);
  });
  return setting;
}

export const QUALITIES: readonly Quality[] = ["auto", "low", "medium", "high"];

export const settings = {
  /** Empty until the first visit's question is answered. */
  name: remembered("name", ""),
  showsHints: remembered("hints", true),
  sound: remembered("sound", true),
  coloursBySide: remembered("sides", false),
  quality: remembered<Quality>("quality", "auto", QUALITIES),
};

/** Stands in while a newcomer types a name, so that joining need not wait. */
export const guestName = `Guest ${100 + Math.floor(Math.random() * 900)}`;

let seed: number[] | undefined;

/** What the player's key is made from. A server knows them, and their seat, by nothing else. */
export function playerSeed(): number[] {
  const kept = read("seed");
  const isByte = (byte: unknown): byte is number => byte === (Number(byte) & 255);
  if (Array.isArray(kept) && kept.length === SEED_BYTES && kept.every(isByte)) return kept;
  seed ??= [...crypto.getRandomValues(new Uint8Array(SEED_BYTES))];
  write("seed", seed);
  return seed;
}
