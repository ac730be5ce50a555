// What `scene::Stage` sends. The worker may import this file: it needs no DOM.

import type { SceneUpdate } from "../../generated/core";

export type {
  BatchKind,
  Framing,
  SceneMap,
  SceneTime,
  SceneUpdate,
  Shot,
} from "../../generated/core";

/** What to transfer when posting an update, so that it is not copied. */
export function buffersOf(update: SceneUpdate): ArrayBuffer[] {
  return update.batches.map((batch) => batch.bytes.buffer);
}
