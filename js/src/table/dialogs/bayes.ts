/** The coach's Bayes table with all of its columns, which the side panel is too narrow for. */

import { _ } from "../../common/text";
import type { Bayes, Snapshot } from "../../protocol";
import { dataTable } from "../../ui/controls";
import { type Child, fill, h } from "../../ui/dom";
import type { Part } from "../../ui/part";

const working = (claim: string, { columns, rows, caption }: Bayes): Child[] => [
  h("h3", {}, claim),
  h("p.muted", {}, _("Each row is a number of matching cards that the claimer may have held.")),
  h("div.wide-table", { tabindex: 0 }, dataTable(_("Bayes table in full"), columns, rows)),
  h("p", {}, caption),
];

export function bayes(): Part {
  const el = h("div.content.stack.working", { tabindex: 0 });
  function draw({ coach, headline }: Snapshot): void {
    const sums = coach?.claim?.bayes;
    fill(el, [headline, sums], () =>
      sums ? working(headline, sums) : [h("p", {}, _("There is no claim to weigh now."))],
    );
  }
  return { el, draw };
}
