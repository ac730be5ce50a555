// Starts the page.

import { options, render } from "preact";

import { mode } from "./address";
import { listenToKeys } from "./input/keys";
import { listenToPointers } from "./input/pointers";
import { startPicture } from "./map/picture";
import { exposeToScripts } from "./scripting";
import { load, start } from "./session/session";
import { openSpeakerOnGesture } from "./sound";
import { timeMessage } from "./timing";
import { App, Embedded } from "./ui/app";
import { followChoices } from "./ui/state";

const canvas = (id: string) => document.getElementById(id) as HTMLCanvasElement;
const overlay = canvas("overlay");

options.debounceRendering = (update) => queueMicrotask(() => timeMessage(update));
// Another token is another invitation, and a browser does not load the page again for it.
addEventListener("hashchange", () => location.reload());
exposeToScripts();

const loading = load();
const picture = startPicture(canvas("scene"), overlay);
void loading.then((loaded) => loaded && picture && start(loaded, picture));
if (mode !== "embed") {
  followChoices();
  openSpeakerOnGesture();
  listenToKeys();
  listenToPointers(overlay);
}
render(mode === "embed" ? <Embedded /> : <App />, document.getElementById("interface")!);
