// The F3 panel: what `window.myriad.stats()` gives.

import { stats } from "../scripting";
import { IconButton } from "./kit/buttons";
import { showsStats, toggle } from "./state";

function written(value: string | number | boolean | number[] | undefined): string {
  if (Array.isArray(value)) return value.slice(-3).map(Math.round).join(", ") || "–";
  if (typeof value !== "number") return String(value ?? "–");
  return value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 });
}

export function StatsPanel() {
  return (
    <aside class="stats glass" aria-label="Statistics">
      <header class="panel-head">
        <h2 class="heading">Statistics</h2>
        <IconButton icon="close" label="Close" onClick={() => toggle(showsStats)} />
      </header>
      <dl>
        {Object.entries(stats()).map(([name, value]) => (
          <div key={name}>
            <dt>{name.replaceAll("_", " ")}</dt>
            <dd>{written(value)}</dd>
          </div>
        ))}
      </dl>
    </aside>
  );
}
