// A spectator's timeline, with the buttons that move along it and those for casting.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";

import type { Tick, Timeline } from "../../../generated/core";
import { ACTIONS } from "../../input/actions";
import { followCaster, followedCaster } from "../../map/camera";
import { ask, send } from "../../session/session";
import { panels } from "../../session/state";
import { ActionButton, Segments } from "../kit/buttons";

/** A server makes one seek in about this long. */
const SEEK_INTERVAL_MS = 250;

export function TimelineBar() {
  const timeline = panels.timeline.value;
  if (!timeline) return null;
  const { times, isLive, isPaused, speeds, wayOut } = timeline;
  return (
    <div class="timeline glass">
      <Slider {...timeline} />
      <div class="timeline-buttons">
        <ActionButton action={ACTIONS.skipBack} icon="back" label="Back 10 s" />
        <ActionButton
          action={ACTIONS.pause}
          icon={isPaused ? "play" : "pause"}
          label={isPaused ? "Play" : "Pause your picture"}
        />
        <ActionButton action={ACTIONS.skipAhead} icon="ahead" label="Ahead 10 s" />
        <span class="timeline-time">{isLive ? <b>Live</b> : times.join(" / ")}</span>
        {!isLive && <Segments label="Speed" choices={speeds} />}
        {wayOut && (
          <button
            class="button small primary"
            title={ACTIONS.goLive.key[0]}
            onClick={ACTIONS.goLive.run}
          >
            {wayOut}
          </button>
        )}
        <Casters />
      </div>
    </div>
  );
}

function Slider({ at, end, times }: Timeline) {
  const held = useSignal<Tick>();
  const soughtAtMs = useRef(0);
  const seek = (to: Tick) => {
    soughtAtMs.current = performance.now();
    send({ wind: { seek: to } });
  };
  const drag = ({ valueAsNumber }: HTMLInputElement) => {
    held.value = valueAsNumber;
    if (performance.now() - soughtAtMs.current >= SEEK_INTERVAL_MS) seek(valueAsNumber);
  };
  const drop = (slider: HTMLInputElement) => {
    if (held.value !== undefined) seek(held.value);
    held.value = undefined;
    // Or it would keep the keys from the map.
    if (!slider.matches(":focus-visible")) slider.blur();
  };
  return (
    <input
      type="range"
      aria-label="Timeline"
      aria-valuetext={times[0]}
      max={end}
      value={held.value ?? at}
      onInput={(event) => drag(event.currentTarget)}
      onChange={(event) => drop(event.currentTarget)}
    />
  );
}

function Casters() {
  const gallery = panels.gallery.value;
  if (!gallery) return null;
  const { casters, isCasting } = gallery;
  return (
    <>
      {casters.map(({ id, name }) => (
        <button
          key={id}
          class="button small"
          aria-pressed={followedCaster.value === id}
          onClick={() => followCaster(followedCaster.value === id ? undefined : id)}
        >
          Follow <bdi>{name}</bdi>
        </button>
      ))}
      {isCasting !== undefined && (
        <button
          class="button small"
          title="Let others follow your camera"
          aria-pressed={isCasting}
          onClick={() => ask({ cast: !isCasting })}
        >
          Cast
        </button>
      )}
    </>
  );
}
