// The backdrop: the hub's live war, over a still picture that stands in for it.

import { useEffect, useRef, useState } from "preact/hooks";

import type { stats } from "../scripting";
import { Icon } from "../ui/kit/icon";
import { roomUrl } from "./api";
import { paintPoster } from "./poster";
import { isVisible, rooms } from "./state";
import { counted } from "./words";

/** A war costs a megabit a second and some battery, so these visitors get it only on request. */
const SPARED = "(prefers-reduced-motion: reduce), (pointer: coarse), (max-width: 900px)";
const LOOK_MS = 250;

function playsUnasked(): boolean {
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  return !matchMedia(SPARED).matches && !connection?.saveData;
}

export function War() {
  const [plays, setPlays] = useState(playsUnasked);
  const live = rooms.value.find((room) => room.kind === "live");
  const toggle = plays ? "Stop showing the live war" : "Show the live war here";
  return (
    <section class="war" aria-label="Live war">
      <Poster />
      {live && plays && isVisible.value && <Embed key={live.room} url={roomUrl(live, "embed")} />}
      {live && (
        <div class="on-air glass">
          <b class="heading">Live</b>
          <span>{counted(live.ships, "ship")}</span>
          <button
            class="icon-button"
            aria-label={toggle}
            title={toggle}
            onClick={() => setPlays(!plays)}
          >
            <Icon name={plays ? "pause" : "play"} />
          </button>
          <a class="button small" href={roomUrl(live, "watch")}>
            Watch
          </a>
        </div>
      )}
    </section>
  );
}

/** Unseen until it has drawn the war, and again if it fails, so that the poster shows instead. */
function Embed({ url }: { url: string }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [isDrawn, setDrawn] = useState(false);
  useEffect(() => {
    const timer = setInterval(() => setDrawn(hasDrawn(frame.current)), LOOK_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <iframe ref={frame} class={isDrawn ? "drawn" : undefined} src={url} title="Live war" inert />
  );
}

function hasDrawn(frame: HTMLIFrameElement | null): boolean {
  // A browser's own error page has another origin, and so no document that this one can see.
  const inner = frame?.contentDocument?.defaultView as { myriad?: { stats: typeof stats } } | null;
  const now = inner?.myriad?.stats();
  return Boolean(now?.first_war_drawn_ms) && now?.phase !== "failed";
}

function Poster() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current!;
    const observer = new ResizeObserver(() => paintPoster(element));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return <canvas ref={canvas} aria-hidden="true" />;
}
