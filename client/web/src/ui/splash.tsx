// The screens with no game on them: the wait for the server, and each failure.

import type { Failure } from "../../generated/core";
import { hubUrl } from "../address";
import { join } from "../session/session";
import { Wordmark } from "./kit/wordmark";

export function Splash() {
  return (
    <main class="splash">
      <Wordmark />
      <div class="progress" />
      <p role="status">Joining the war…</p>
    </main>
  );
}

const reload = () => location.reload();

const REMEDIES = {
  retry: { label: "Try again", run: join },
  rejoin: { label: "Join again", run: join },
  reload: { label: "Reload", run: reload },
  newLink: { label: "Try again", run: join },
};

export function FailureScreen({ failure }: { failure: Failure }) {
  const { label, run } = REMEDIES[failure.remedy];
  const isHopeless = failure.remedy === "newLink";
  return (
    <main class="splash">
      <Wordmark />
      <section class="failure glass" role="alert" data-code={failure.code}>
        <h1>{failure.title}</h1>
        <p>{failure.sentence}</p>
        <div class="buttons">
          <button class={isHopeless ? "button" : "button primary"} onClick={run}>
            {label}
          </button>
          {hubUrl && (
            <a class={isHopeless ? "button primary" : "button"} href={hubUrl}>
              Find another game
            </a>
          )}
        </div>
      </section>
    </main>
  );
}
