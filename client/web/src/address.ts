// What the page's own address says. Its token goes only to the session, and into a shared link.

import type { Mode } from "../generated/core";

const site = location.origin + location.pathname;
const flags = new URLSearchParams(location.search);

/** Without the query, so that a friend who is sent it plays. */
export const link = site + location.hash;

export const socketUrl = site.replace(/^http/, "ws").replace(/\/?$/, "/socket");

export const mode: Mode = flags.has("embed") ? "embed" : flags.has("watch") ? "watch" : "play";

const replayName = flags.get("replay");

/** The finished match that this page shows, if it does, and the time to begin at. */
export const replay: [string, string] | undefined =
  replayName === null ? undefined : [replayName, flags.get("t") ?? "0:00"];

export function replayLink(name: string, time: string): string {
  return `${site}?replay=${name}&t=${time}${location.hash}`;
}

/** The front page, if this is a room on a hub. */
export const hubUrl = site.endsWith("/") ? undefined : "./";
