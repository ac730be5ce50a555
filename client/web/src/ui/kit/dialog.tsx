// A modal dialog: a card on a large screen, and a sheet on a phone.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { IconButton } from "./buttons";

interface Props {
  label: string;
  /** In place of the label, as its heading. */
  head?: ComponentChildren;
  class?: string;
  /** Without it, the dialog has no cross, and a click beside it does nothing. */
  onClose?: () => void;
  onEscape?: () => void;
  children: ComponentChildren;
}

export function Dialog({ label, head, onClose, onEscape = onClose, children, ...rest }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current!;
    dialog.showModal();
    // The focus would go to the cross, and a stray Enter would close the dialog.
    (dialog.querySelector<HTMLElement>("[autofocus]") ?? dialog).focus();
    return () => dialog.close();
  }, []);
  const closeIfBeside = (event: Event) => event.target === element.current && onClose?.();
  return (
    <dialog
      ref={element}
      class={`glass ${rest.class ?? ""}`}
      aria-label={label}
      tabIndex={-1}
      onClose={() => element.current?.isConnected && onEscape?.()}
      onClick={closeIfBeside}
    >
      <div class="dialog-body">
        <header>
          {head ?? <h2>{label}</h2>}
          {onClose && <IconButton icon="close" label="Close" onClick={onClose} />}
        </header>
        {children}
      </div>
    </dialog>
  );
}
