// The failures that are the page's own. The session words all others.

import type { Failure } from "../../generated/core";

export const NO_WEBGL2: Failure = {
  code: "no_webgl2",
  title: "This browser cannot draw the war",
  sentence:
    "Myriad needs WebGL2. Switch on graphics acceleration in the browser's settings, or open the " +
    "link in a recent Chrome, Edge, Firefox or Safari.",
  remedy: "reload",
};

export const NO_WEBASSEMBLY: Failure = {
  code: "no_webassembly",
  title: "This browser cannot run the game",
  sentence:
    "Myriad needs WebAssembly, which a lockdown or high-security mode switches off. Allow it for " +
    "this site, or open the link in another browser.",
  remedy: "reload",
};

export const NOT_LOADED: Failure = {
  code: "not_loaded",
  title: "The game did not load",
  sentence: "This page may be out of date, or the network failed on the way. Reload it.",
  remedy: "reload",
};

export const CRASHED: Failure = {
  code: "crashed",
  title: "The game has stopped",
  sentence: "Something went wrong in this page. Reload it; your seat is kept.",
  remedy: "reload",
};

export const LEFT: Failure = {
  code: "left",
  title: "You have left",
  sentence: "If you had a team in a running match, the autopilot plays it until you are back.",
  remedy: "rejoin",
};
