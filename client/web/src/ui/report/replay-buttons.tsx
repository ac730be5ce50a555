// Keeping a finished match's replay, and passing it on as a link.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";

import { replayLink } from "../../address";
import { send } from "../../session/session";
import { panels } from "../../session/state";
import { copy } from "../dialogs/invite";

export function ReplayButtons() {
  const field = useRef<HTMLInputElement>(null);
  const isCopied = useSignal(false);
  const { replay, percentFetched } = panels.gallery.value ?? {};
  if (!replay) return null;
  const timeline = panels.timeline.value;
  const time = timeline && timeline.at < timeline.end ? timeline.times[0] : "0:00";
  return (
    <div class="replay-buttons">
      <input
        ref={field}
        aria-label="Link to the replay"
        readOnly
        value={replayLink(replay, time)}
      />
      <button class="button small" onClick={() => (isCopied.value = copy(field.current!))}>
        {isCopied.value ? "Copied" : `Copy a link to ${time}`}
      </button>
      <button
        class="button small"
        disabled={percentFetched !== undefined}
        onClick={() => send("keepReplay")}
      >
        {percentFetched === undefined ? "Keep the replay" : `Fetching, ${percentFetched}%`}
      </button>
    </div>
  );
}
