// What the player has opened. The session is told of whatever changes what it sends.

import { type Signal, computed, effect, signal } from "@preact/signals";

import type { ReportTab } from "../../generated/core";
import { rememberWin } from "../career";
import { isPinging, usesTouch } from "../input/hand";
import { keepUpWithCaster } from "../map/camera";
import { declare } from "../session/session";
import { panels } from "../session/state";
import { settings } from "../settings";
import { playsSound } from "../sound";

export type DialogName = "menu" | "help" | "settings" | "invite" | "forces" | "seats" | "giveUp";

const PAUSING: (DialogName | undefined)[] = ["menu", "help", "settings", "giveUp"];

const TAB_TITLES = {
  lobby: "Lobby",
  countdown: "Starting!",
  playing: "At war",
  paused: "Paused",
  ended: "Results",
};

export const dialog = signal<DialogName>();
export const report = signal<ReportTab>();
export const isChatting = signal(false);
export const isHudHidden = signal(false);
export const showsStats = signal(false);

/** These change seldom, so what follows them is seldom rendered again. */
export const isAtWar = computed(() => panels.standings.value !== undefined);
export const isInCommand = computed(() => panels.orders.value !== undefined);
export const isOver = computed(() => panels.results.value !== undefined);

export function toggle(flag: Signal<boolean>): void {
  flag.value = !flag.value;
}

export function toggleReport(tab: ReportTab): void {
  report.value = report.value === tab ? undefined : tab;
}

export function closeDialog(): void {
  dialog.value = undefined;
}

export function followChoices(): void {
  keepUpWithCaster();
  effect(() => declare({ dialog: PAUSING.includes(dialog.value) }));
  effect(() => declare({ report: report.value }));
  effect(() => {
    const [showsHints, coloursBySide] = [settings.showsHints.value, settings.coloursBySide.value];
    declare({
      prefer: {
        showsHints,
        coloursBySide,
        usesTouch: usesTouch.value,
        playsSound: playsSound.value,
      },
    });
  });
  // The results open by themselves, and close when the next lobby comes.
  isOver.subscribe((hasEnded) => {
    report.value = hasEnded ? "scores" : undefined;
    closeDialog();
  });
  panels.results.subscribe((results) => {
    if (results?.feat) rememberWin(results.feat.preset, results.feat.seed, results.feat.seconds);
  });
  isAtWar.subscribe((isOn) => {
    if (isOn) return;
    report.value = undefined;
    isChatting.value = isHudHidden.value = isPinging.value = false;
  });
  // The tab calls somebody who is waiting in another one.
  computed(() => panels.room.value?.phase).subscribe((phase) => {
    document.title = phase ? `${TAB_TITLES[phase]} · Myriad` : "Myriad";
  });
  // Hints turn themselves off after the first guided match.
  computed(() => panels.notices.value?.areHintsOver).subscribe((areOver) => {
    if (areOver) settings.showsHints.value = false;
  });
}
