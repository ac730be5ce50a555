// What the page and its worker say to each other.

import type { Command, Failure, Join, SceneUpdate, Update } from "../../generated/core";

export type ToWorker =
  | { type: "join"; core: WebAssembly.Module; join: Join; socketUrl: string }
  | { type: "command"; command: Command }
  | { type: "visibility"; isVisible: boolean }
  /** The page is done with one `news` message. */
  | { type: "taken" }
  | { type: "leave" };

export type FromWorker =
  | { type: "news"; update: Update | undefined; scene: SceneUpdate | undefined }
  | { type: "refused"; failure: Failure };
