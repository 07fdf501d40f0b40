import { fill, h } from "../dom";
import type { LogLine, Snapshot } from "../protocol";
import type { Part } from "../table";
import { verdictTag } from "../widgets";

const entry = ({ kind, text, bluff }: LogLine): HTMLElement =>
  h("li", { "data-kind": kind }, text, bluff && kind === "played" && verdictTag(true));

/** Newest first, so that the latest line needs no scrolling. */
export function logTab(): Part {
  const el = h("ol.log", { reversed: true });
  function draw({ log }: Snapshot): void {
    fill(el, log, () =>
      log.length ? log.toReversed().map(entry) : [h("li.muted", {}, "The cards are dealt.")],
    );
  }
  return { el, draw };
}
