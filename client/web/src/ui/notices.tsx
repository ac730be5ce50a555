// What is said over the map: banners, questions of consent, the hint, and the latest toast.

import type { Phrase, Question } from "../../generated/core";
import { isPinging } from "../input/hand";
import { isContextLost } from "../map/picture";
import { ink } from "../palette";
import { act, ask } from "../session/session";
import { panels, toast } from "../session/state";
import { settings } from "../settings";
import { ChoiceButton } from "./kit/buttons";
import { useElapsed } from "./kit/hooks";
import { toggle } from "./state";

/** A question turns up unbidden, and must not take a click that was meant for what lay there. */
const GUARD_MS = 800;
const TOAST_MS = 4000;

export function Banners() {
  const { banners = [], questions = [], hint } = panels.notices.value ?? {};
  return (
    <div class="banners">
      {isContextLost.value && (
        <div class="banner glass bad" role="alert">
          <span>
            The browser took the graphics away. If the picture does not come back, reload.
          </span>
          <button class="button small" onClick={() => location.reload()}>
            Reload
          </button>
        </div>
      )}
      {banners.map(({ phrase, offer }, index) => (
        <div key={index} class="banner glass" style={{ color: ink(phrase.tone) }}>
          <span>{phrase.text}</span>
          {offer && <ChoiceButton choice={offer} />}
        </div>
      ))}
      {questions.map((question, index) => (
        <ConsentCard key={`${index} ${question.player}`} {...question} />
      ))}
      {isPinging.value && (
        <div class="banner glass warning">
          <span>Pick a place to point out to your allies.</span>
          <button class="button small" onClick={() => toggle(isPinging)}>
            Cancel
          </button>
        </div>
      )}
      {hint && questions.length === 0 && <Hint text={hint} />}
    </div>
  );
}

function Hint({ text }: { text: string }) {
  return (
    <div class="banner glass warning hint" role="status">
      <span>{text}</span>
      <button class="button small" onClick={() => act("skipHint")}>
        OK
      </button>
      <button class="button small roomy-only" onClick={() => toggle(settings.showsHints)}>
        No hints
      </button>
    </div>
  );
}

function ConsentCard({ player, text }: Question) {
  const isArmed = useElapsed(GUARD_MS);
  const answer = (agrees: boolean) => () => ask({ consent: [player, agrees] });
  return (
    <div class="banner glass warning" role="alert">
      <span>{text}</span>
      <button class="button small" disabled={!isArmed} onClick={answer(false)}>
        Decline
      </button>
      <button class="button small primary" disabled={!isArmed} onClick={answer(true)}>
        Accept
      </button>
    </div>
  );
}

export function Toasts() {
  const latest = toast.value;
  const leftMs = latest ? latest.shownAtMs + TOAST_MS - performance.now() : 0;
  return (
    <div class="toasts" role="status">
      {latest && <Toast key={latest.serial} phrase={latest.phrase} leftMs={leftMs} />}
    </div>
  );
}

function Toast({ phrase, leftMs }: { phrase: Phrase; leftMs: number }) {
  return useElapsed(leftMs) ? null : (
    <p class="toast glass" style={{ color: ink(phrase.tone) }}>
      {phrase.text}
    </p>
  );
}
