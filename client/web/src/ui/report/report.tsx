// The scores, the graphs and the events. Once the match is over, it is the end screen.

import type { ReportTab, Results } from "../../../generated/core";
import { ink } from "../../palette";
import { ask } from "../../session/session";
import { panels } from "../../session/state";
import { LeaveButton, TakeBackButton } from "../dialogs/menu";
import { EventList } from "../hud/ticker";
import { Dialog } from "../kit/dialog";
import { Toned } from "../kit/text";
import { report } from "../state";
import { Graphs } from "./graphs";
import { ReplayButtons } from "./replay-buttons";
import { Scores } from "./scores";

const TABS: [ReportTab, string][] = [
  ["scores", "Scores"],
  ["graphs", "Graphs"],
  ["events", "Events"],
];

const close = () => (report.value = undefined);

export function ReportDialog({ tab }: { tab: ReportTab }) {
  const [contents, results] = [panels.report.value, panels.results.value];
  const tabs = (
    <nav class="segments" aria-label="Report">
      {TABS.map(([name, label]) => (
        <button key={name} aria-pressed={name === tab} onClick={() => (report.value = name)}>
          {label}
        </button>
      ))}
    </nav>
  );
  return (
    <Dialog
      label={results ? "Results" : "Report"}
      class="report"
      head={results ? <Verdict {...results} /> : tabs}
      onClose={close}
    >
      {results && tabs}
      <div class="scrolls">
        {contents?.tab === "scores" && <Scores {...contents} />}
        {tab === "scores" && results && results.turningPoints.length > 0 && (
          <>
            <h3 class="heading">Turning points: pick one to see it again</h3>
            <EventList lines={results.turningPoints} />
          </>
        )}
        {contents?.tab === "graphs" && <Graphs {...contents} />}
        {contents?.tab === "events" && <EventList lines={contents.lines} />}
      </div>
      {results && <ReplayButtons />}
      {results && <WhatNext encore={results.encore} />}
    </Dialog>
  );
}

function Verdict({ heading, story }: Results) {
  return (
    <div class="verdict">
      <h2 style={{ color: ink(heading.tone) }}>{heading.text}</h2>
      <p>{story}</p>
    </div>
  );
}

function WhatNext({ encore }: { encore: string }) {
  const room = panels.room.value;
  if (!room) return null;
  return (
    <footer>
      <p>
        <Toned phrase={room.nextStart} />
      </p>
      <div class="buttons">
        <LeaveButton />
        <TakeBackButton />
        <button class="button" onClick={close}>
          See the map
        </button>
        {room.team !== undefined && (
          <button class="button primary" disabled={room.isReady} onClick={() => ask("rematch")}>
            {encore}
          </button>
        )}
      </div>
    </footer>
  );
}
