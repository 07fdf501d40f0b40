/** What has happened, line by line. */

import { verdictTag } from "../controls";
import { fill, h } from "../dom";
import type { LogLine, Snapshot } from "../protocol";
import type { Part, Table } from "../table";
import { _ } from "../text";

const entry = ({ kind, text, bluff }: LogLine): HTMLElement =>
  h("li", { "data-kind": kind }, text, bluff && kind === "played" && verdictTag(true));

export function logTab(table: Table): Part {
  const el = h("ol.log");
  function draw({ log }: Snapshot): void {
    const isShown = table.tab === "log";
    fill(el, isShown && log, () => {
      if (!isShown) return [];
      return log.length ? log.map(entry) : [h("li.muted", {}, _("The cards are dealt."))];
    });
  }
  return { el, draw };
}
