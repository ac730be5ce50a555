// What the session has told the page. Components follow these signals.

import { type Signal, signal } from "@preact/signals";

import type { ChatLine, Failure, Panel, Phrase } from "../../generated/core";

type Panels = { [P in Panel as P["name"]]: Signal<P["value"]> };

const CHAT_LINES_KEPT = 200;

export const panels: Panels = {
  atlas: signal(),
  room: signal(),
  people: signal(),
  notices: signal(),
  marks: signal(),
  standings: signal(),
  orders: signal(),
  preview: signal(),
  roster: signal(),
  tool: signal(),
  caption: signal(),
  ticker: signal(),
  report: signal(),
  results: signal(),
  timeline: signal(),
  gallery: signal(),
  stats: signal(),
};

/** Counts up, so that a list can tell one line or toast from the next. */
let serial = 0;

export const chat = signal<readonly (ChatLine & { serial: number; heardAtMs: number })[]>([]);
export const toast = signal<{ serial: number; phrase: Phrase; shownAtMs: number }>();
/** While there is one, it is all that the page shows. */
export const failure = signal<Failure>();

export function addChatLine(line: ChatLine): void {
  const heard = { ...line, serial: ++serial, heardAtMs: performance.now() };
  chat.value = [...chat.value, heard].slice(-CHAT_LINES_KEPT);
}

export function showToast(phrase: Phrase): void {
  toast.value = { serial: ++serial, phrase, shownAtMs: performance.now() };
}
