// Collects the parts of a replay, and hands the whole to the browser as a file.

import type { ReplayBytes } from "../../generated/core";
import { panels, showToast } from "./state";

/** The browser has begun to save it long before. */
const URL_LIFETIME_MS = 60_000;

let fetched = { name: "", parts: [] as Blob[], bytes: 0 };

export function takePart({ offset, total, bytes }: ReplayBytes["part"]): void {
  if (offset === 0)
    fetched = { name: panels.gallery.value?.replay ?? "match", parts: [], bytes: 0 };
  fetched.parts.push(new Blob([bytes]));
  fetched.bytes += bytes.length;
  if (offset + bytes.length < total) return;

  const file = new Blob(fetched.parts.splice(0));
  if (fetched.bytes !== total) {
    showToast({ text: "Some of the replay was lost on its way; try again.", tone: "bad" });
    return;
  }
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(file);
  anchor.download = `${fetched.name}.myriad-replay`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), URL_LIFETIME_MS);
}
