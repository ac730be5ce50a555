// The link that brings more people.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";

import { link } from "../../address";
import { Dialog } from "../kit/dialog";
import { closeDialog } from "../state";

const isThisComputer = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** A plain http:// page has no `navigator.clipboard`, but the old command works everywhere. */
export function copy(field: HTMLInputElement): boolean {
  field.select();
  return document.execCommand("copy");
}

export function Invite() {
  const field = useRef<HTMLInputElement>(null);
  const isCopied = useSignal(false);
  // It also fails when the person changes their mind.
  const share = () => void navigator.share({ title: "Myriad", url: link }).catch(() => undefined);
  return (
    <Dialog label="Invite friends" onClose={closeDialog}>
      <p>Anybody who has this link can join, from a computer or a phone.</p>
      <input
        ref={field}
        aria-label="Link"
        readOnly
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      {isThisComputer && (
        <p class="warning">
          This address works only on this computer. For friends, the server must listen on the
          network, and prints the link to send them.
        </p>
      )}
      <div class="buttons">
        {"share" in navigator && (
          <button class="button" onClick={share}>
            Share…
          </button>
        )}
        <button class="button primary" onClick={() => (isCopied.value = copy(field.current!))}>
          {isCopied.value ? "Copied" : "Copy the link"}
        </button>
      </div>
    </Dialog>
  );
}
