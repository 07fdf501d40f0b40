/** The shape that every piece of a screen has. */

import type { Snapshot } from "../protocol";

/** A piece of the screen. It is built once, and `draw` brings it up to date. */
export interface Part<Data = Snapshot> {
  el: HTMLElement;
  draw(data: Data): void;
}
