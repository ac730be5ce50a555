// Chat and the server's news, in the lobby and in a match.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { ChatLine } from "../../generated/core";
import { INK, teamInk } from "../palette";
import { ask } from "../session/session";
import { chat } from "../session/state";
import { IconButton } from "./kit/buttons";
import { useElapsed } from "./kit/hooks";

const MOST_CHARACTERS = 400;
/** In a match, with the chat closed, this many lines show for this long. */
const RECENT = { lines: 4, ms: 10_000 };
/** Somebody who has scrolled further up than this many pixels is reading, and is left there. */
const NEAR_THE_END = 80;

function Line({ name, team, isToAllies, text }: ChatLine) {
  if (name === undefined) return <p class="chat-line quiet">{text}</p>;
  return (
    <p class="chat-line">
      <bdi class="speaker" style={{ color: team === undefined ? INK.quiet : teamInk(team) }}>
        {name}
      </bdi>
      {isToAllies && <span class="quiet"> (allies)</span>} <bdi>{text}</bdi>
    </p>
  );
}

/** With `onClose` it is a panel that was opened to be typed in, and Esc closes it. */
export function Chat({ onClose }: { onClose?: () => void }) {
  const log = useRef<HTMLDivElement>(null);
  const followsEnd = useRef(true);
  useLayoutEffect(() => {
    if (followsEnd.current) log.current!.scrollTop = log.current!.scrollHeight;
  });
  const noteScroll = () => {
    const { scrollHeight, scrollTop, clientHeight } = log.current!;
    followsEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
  };
  return (
    <div class="chat">
      <div ref={log} class="chat-log" role="log" aria-label="Chat" onScroll={noteScroll}>
        {chat.value.map((line) => (
          <Line key={line.serial} {...line} />
        ))}
      </div>
      <ChatField onClose={onClose} />
    </div>
  );
}

function ChatField({ onClose }: { onClose: (() => void) | undefined }) {
  const field = useRef<HTMLInputElement>(null);
  const isToAllies = useSignal(false);
  useLayoutEffect(() => {
    if (onClose) field.current!.focus();
  }, []);
  const say = (event: Event) => {
    event.preventDefault();
    const text = field.current!.value.trim();
    if (text) ask(isToAllies.value ? { tellAllies: text } : { say: text });
    field.current!.value = "";
    onClose?.();
  };
  return (
    <form
      class="chat-field"
      onSubmit={say}
      onKeyDown={({ key }) => key === "Escape" && onClose?.()}
    >
      <button
        type="button"
        class="button small"
        title="Who hears it"
        onClick={() => (isToAllies.value = !isToAllies.value)}
      >
        {isToAllies.value ? "Allies" : "All"}
      </button>
      <input
        ref={field}
        aria-label="Say something"
        placeholder="Say something"
        maxLength={MOST_CHARACTERS}
        autocomplete="off"
        enterKeyHint="send"
      />
      {onClose && <IconButton icon="close" label="Close the chat" onClick={onClose} />}
    </form>
  );
}

export function RecentChat() {
  return (
    <div class="recent-chat" role="log" aria-label="Chat">
      {chat.value.slice(-RECENT.lines).map((line) => (
        <RecentLine key={line.serial} {...line} />
      ))}
    </div>
  );
}

function RecentLine(line: ChatLine & { heardAtMs: number }) {
  return useElapsed(line.heardAtMs + RECENT.ms - performance.now()) ? null : <Line {...line} />;
}
