// The table of every team's figures. A click on a heading sorts by it.

import { useSignal } from "@preact/signals";

import type { Report, ScoreRow } from "../../../generated/core";
import { teamColour } from "../../palette";
import { Bar, TeamLabel } from "../kit/text";

const amount = (row: ScoreRow, column: number) => row.figures[column]?.[1] ?? 0;

export function Scores({ columns, rows }: Report & { tab: "scores" }) {
  const sortedBy = useSignal(0);
  const by = sortedBy.value;
  // The rows come in the order of their planets, with the winners first.
  const sorted = by === 0 ? rows : [...rows].sort((a, b) => amount(b, by) - amount(a, by));
  const most = columns.map((_, column) => Math.max(1, ...rows.map((row) => amount(row, column))));
  return (
    <table class="scores">
      <thead>
        <tr>
          <th class="heading">Team</th>
          {columns.map(([heading, meaning], column) => (
            <th key={heading} aria-sort={column === by ? "descending" : undefined}>
              <button class="heading" title={meaning} onClick={() => (sortedBy.value = column)}>
                {heading}
              </button>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {sorted.map(({ who: { team, crew, isOut }, figures }) => (
          <tr key={team} class={isOut ? "out" : ""}>
            <th scope="row">
              <TeamLabel team={team} crew={crew} />
            </th>
            {figures.map(([text, total], column) => (
              <td key={column}>
                {text}
                <Bar share={total / most[column]!} colour={teamColour(team)} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
