// The two ways to play alone: today's blitz, and the next lesson of the course.
import { LESSONS, dailyBests, hasPassed, today } from "../career";
import { useCreation } from "./creation";
import { choices } from "./state";
import { capitalised, clock } from "./words";

function dailyLine(): string {
  const bests = dailyBests();
  if (bests.today) return `Won in ${clock(bests.today)} today; your best is ${clock(bests.ever)}`;
  return bests.ever ? `Your best is ${clock(bests.ever)}` : "One map a day, the same for everybody";
}

export function Alone() {
  const { create, isBusy, complaint } = useCreation();
  if (!choices.value?.creates) return null;
  const lesson = LESSONS.find((it) => !hasPassed(it)) ?? LESSONS[0]!;
  const passed = LESSONS.filter(hasPassed).length;
  return (
    <section class="alone" aria-label="Play alone">
      <div class="cards">
        {choices.value.presets.includes("blitz") && (
          <button disabled={isBusy} onClick={() => create({ preset: "blitz", seed: today() })}>
            <b>Daily blitz</b>
            <small>{dailyLine()}</small>
          </button>
        )}
        <button disabled={isBusy} onClick={() => create({ preset: lesson })}>
          <b>Learn: {capitalised(lesson)}</b>
          <small>
            {passed} of {LESSONS.length} short lessons passed
          </small>
        </button>
      </div>
      {complaint && (
        <p class="bad" role="alert">
          {complaint}
        </p>
      )}
    </section>
  );
}
