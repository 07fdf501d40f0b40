/** The button that opens the side panel over the felt, on a screen with no room beside it. */

import { _ } from "../../common/text";
import type { Snapshot } from "../../protocol";
import { icon } from "../../ui/controls";
import { button, h, set, write } from "../../ui/dom";
import type { Part } from "../../ui/part";
import type { Table } from "../state/table";

export function panelButton(table: Table): Part {
  let hadReview = false;
  const label = h("span.label");
  const toggle = (): void => table.update({ isPanelOpen: !table.isPanelOpen });
  const el = button([icon("log"), label], toggle, { class: "button quiet tool opener" });
  function draw({ review, coach }: Snapshot): void {
    if (hadReview !== Boolean(review)) table.isPanelOpen = hadReview = Boolean(review);
    const habit = table.tab === "habits" && _("Habit");
    write(label, review ? _("Review") : habit || (coach ? _("Coach") : _("Log")));
    set(el, { "aria-expanded": table.isPanelOpen });
  }
  return { el, draw };
}
