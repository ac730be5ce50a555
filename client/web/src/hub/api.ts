// The hub's JSON. Every URL is relative, since a proxy may put the hub below a prefix.

/** All but `room` and `kind` is in the host's own words. */
export interface Room {
  room: string;
  kind: "public" | "galaxy" | "live" | "created" | "hosted";
  name: string;
  preset: string;
  phase: string;
  teams: number;
  players: number;
  spectators: number;
  ships: number;
  starts_in_seconds: number | null;
}

/** What a visitor may create. */
export interface Choices {
  creates: boolean;
  presets: string[];
  max_teams: number;
}

export interface NewMatch {
  preset?: string;
  teams?: number;
  seed?: number;
  name?: string;
  listed?: boolean;
}

/** The hub has answered, and its message says why not. */
export class Refusal extends Error {}

const READ_TIMEOUT_MS = 8_000;
/** The hub gives a match 30 s to start. */
const CREATE_TIMEOUT_MS = 40_000;

async function ask<T>(path: string, timeoutMs: number, request?: RequestInit): Promise<T> {
  const answer = await fetch(path, { ...request, signal: AbortSignal.timeout(timeoutMs) });
  const body: unknown = await answer.json();
  if (answer.ok) return body as T;
  const { message } = body as { message?: unknown };
  throw typeof message === "string" ? new Refusal(message) : new Error(answer.statusText);
}

export function fetchRooms(): Promise<Room[]> {
  return ask("api/rooms", READ_TIMEOUT_MS);
}

export function fetchChoices(): Promise<Choices> {
  return ask("api/hub", READ_TIMEOUT_MS);
}

/** Gives the new match's link, with its token. */
export async function createMatch(wanted: NewMatch): Promise<string> {
  const { link } = await ask<{ link: string }>("api/rooms", CREATE_TIMEOUT_MS, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(wanted),
  });
  return link;
}

export function roomUrl({ room }: Room, mode?: "watch" | "embed"): string {
  return encodeURIComponent(room) + (mode ? `?${mode}` : "");
}
