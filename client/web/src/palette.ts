// The colour of each tone and each team, for the DOM and for the overlay alike.

import { computed } from "@preact/signals";

import type { TeamId, Tone } from "../generated/core";
import { panels } from "./session/state";

/** styles/base.css has the same. */
export const INK = {
  quiet: "#8d9dba",
  normal: "#d6e0ee",
  strong: "#ffffff",
  good: "#74e2aa",
  warning: "#ffbe5c",
  bad: "#ff7068",
  line: "#34466a",
  dark: "#060a13",
};

/** A, B and C. */
export const RESOURCE_INKS = ["#e2c48c", "#78c8e0", "#c896eb"];

/** `whiteness` goes from 0 to 1. */
export function rgb(colour: readonly number[], whiteness = 0): string {
  return `rgb(${colour.map((level) => Math.round(level + (255 - level) * whiteness)).join()})`;
}

/** The overlay asks hundreds of times a frame. */
const teams = computed(() =>
  panels.atlas.value?.teams.map(({ colour }) => ({ pure: rgb(colour), light: rgb(colour, 0.3) })),
);

export function teamColour(team: TeamId): string {
  return teams.value?.[team]?.pure ?? INK.quiet;
}

/** Lightened enough to read as small text on black. */
export function teamInk(team: TeamId): string {
  return teams.value?.[team]?.light ?? INK.quiet;
}

export function ink(tone: Tone): string {
  if (typeof tone === "string") return INK[tone];
  return "team" in tone ? teamInk(tone.team) : (RESOURCE_INKS[tone.resource] ?? INK.normal);
}
