/** The Log tab: what has happened, line by line. */

import { _ } from "../../common/text";
import type { LogLine, Snapshot } from "../../protocol";
import { verdictTag } from "../../ui/controls";
import { fill, h } from "../../ui/dom";
import type { Part } from "../../ui/part";
import type { Table } from "../state/table";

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
