import { fill, h } from "../dom";
import type { LogLine, Snapshot } from "../protocol";
import type { Part } from "../table";
import { verdictTag } from "../widgets";

const entry = ({ kind, text, bluff }: LogLine): HTMLElement =>
  h("li", { "data-kind": kind }, text, bluff && kind === "played" && verdictTag(true));

export function logTab(): Part {
  const el = h("ol.log");
  function draw({ log }: Snapshot): void {
    fill(el, log, () =>
      log.length ? log.map(entry) : [h("li.muted", {}, "The cards are dealt.")],
    );
  }
  return { el, draw };
}
