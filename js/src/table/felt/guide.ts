/** The words of a guided move, with the buttons that go on to the next or leave them all. */

import { _ } from "../../common/text";
import type { Snapshot } from "../../protocol";
import { button, h, set, write } from "../../ui/dom";
import type { Part } from "../../ui/part";
import { shortcut } from "../keyboard";
import type { Table } from "../state/table";

export function guide(table: Table): Part {
  const words = h("p", { role: "status" });
  const progress = h("span.progress");
  const skip = button(_("Skip"), () => table.act({ type: "guide", to: "skip" }), {
    class: "button quiet",
  });
  const next = button(null, () => table.act({ type: "guide", to: "next" }), {
    class: "button primary",
    "data-autofocus": true,
    ...shortcut("N"),
  });
  const el = h(
    "div.guide",
    { role: "group", "aria-label": _("Learn by playing") },
    words,
    h("div.row", {}, skip, progress, next),
  );

  function draw({ guide }: Snapshot): void {
    el.hidden = !guide;
    // Its next words would give the verdict away, and its last ones no longer apply.
    words.style.visibility = table.suspense ? "hidden" : "";
    if (!guide || table.suspense) return;
    write(words, guide.text);
    write(progress, _("{step} of {steps}", { step: guide.step, steps: guide.steps }));
    write(next, guide.next ?? "");
    set(next, { hidden: !guide.next });
  }

  return { el, draw };
}
