// The graphs of the match so far. Pointing at one reads out its values at that time.

import { useSignal } from "@preact/signals";

import type { Plot, PlotLine, Report } from "../../../generated/core";
import { rgb } from "../../palette";
import { Emblem } from "../kit/text";

/** A young match fills only part of the width, so that its first seconds do not race across it. */
const SHORTEST_SECONDS = 20;

const grouped = (count: number) => count.toLocaleString("en");

function clock(seconds: number): string {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** A round number a little over `value`. It is even, since its half is a label too. */
function roundUp(value: number): number {
  const step = 2 * 10 ** Math.max(Math.floor(Math.log10(value / 8)), 0);
  return Math.max(Math.ceil(value / step), 1) * step;
}

/** Each line's heights: its own values or, in a stack, those on top of the lines before it. */
function heightsOf({ lines, isStacked }: Plot): number[][] {
  let below: number[] = [];
  return lines.map(({ values }) => {
    below = values.map((value, sample) => value + (isStacked ? (below[sample] ?? 0) : 0));
    return below;
  });
}

export function Graphs({ seconds, plots }: Report & { tab: "graphs" }) {
  if (seconds.length === 0) return <p class="empty">No graphs have arrived yet.</p>;
  return (
    <div class="graphs">
      {plots.map((plot) => (
        <Graph key={plot.name} plot={plot} seconds={seconds} />
      ))}
    </div>
  );
}

function Graph({ plot, seconds }: { plot: Plot; seconds: number[] }) {
  const pointed = useSignal<number>();
  const sample = Math.min(pointed.value ?? Infinity, seconds.length - 1);
  const heights = heightsOf(plot);
  const span = Math.max(seconds.at(-1)!, SHORTEST_SECONDS);
  const top = roundUp(Math.max(0, ...heights.map((line) => Math.max(...line))));
  const points = (line: number[]) => line.map((height, at) => `${seconds[at]},${top - height}`);
  // They are drawn from the last, so that the first lies on top.
  const traces = heights.map((line, index) => {
    const colour = rgb(plot.lines[index]!.colour);
    const floor = heights[index - 1] ?? line.map(() => 0);
    const band = [...points(line), ...points(floor).reverse()];
    return (
      <g key={index}>
        {plot.isStacked && <polygon points={band.join(" ")} fill={colour} />}
        <polyline points={points(line).join(" ")} stroke={colour} />
      </g>
    );
  });

  const point = (event: PointerEvent & { currentTarget: Element }) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const next = seconds.findIndex((time) => time >= ((event.clientX - left) / width) * span);
    pointed.value = next < 0 ? undefined : next;
  };
  return (
    <figure class="graph">
      <figcaption>
        <b>{plot.name}</b> <small>{`${plot.unit}, at ${clock(seconds[sample]!)}`}</small>
      </figcaption>
      <Axis class="values" labels={[top, top / 2, 0].map(grouped)} />
      <svg
        viewBox={`0 0 ${span} ${top}`}
        preserveAspectRatio="none"
        aria-hidden="true"
        onPointerMove={point}
        onPointerLeave={() => (pointed.value = undefined)}
      >
        <path class="grid" d={`M0 0H${span}M0 ${top / 2}H${span}M0 ${top}H${span}`} />
        {traces.reverse()}
        {pointed.value !== undefined && <path class="cursor" d={`M${seconds[sample]} 0V${top}`} />}
      </svg>
      <Axis class="times" labels={[0, span / 2, span].map(clock)} />
      <ul class="legend">
        {plot.lines.map((line) => (
          <LegendEntry key={line.name} line={line} sample={sample} />
        ))}
      </ul>
    </figure>
  );
}

function Axis(props: { class: string; labels: string[] }) {
  return (
    <div class={`axis ${props.class}`} aria-hidden="true">
      {props.labels.map((label, index) => (
        <small key={index}>{label}</small>
      ))}
    </div>
  );
}

function LegendEntry({ line, sample }: { line: PlotLine; sample: number }) {
  return (
    <li>
      {line.team !== undefined && <Emblem team={line.team} />}
      <span style={{ color: rgb(line.colour, 0.3) }}>{line.name}</span>
      {grouped(line.values[sample] ?? 0)}
    </li>
  );
}
