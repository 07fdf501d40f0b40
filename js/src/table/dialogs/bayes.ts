/** The coach's Bayes table with all of its columns, which the side panel is too narrow for. */

import { _ } from "../../common/text";
import type { Bayes, Snapshot } from "../../protocol";
import { dataTable } from "../../ui/controls";
import { type Child, fill, h } from "../../ui/dom";
import type { Part } from "../../ui/part";

/** The columns that add up to the likelihood, and those that lead from it to the posterior. */
const HALVES = [
  [0, 2, 3, 4],
  [0, 1, 5, 6],
];

/** The table with only the columns at these places. */
export function someColumns({ columns, rows }: Bayes, places: number[]): HTMLElement {
  const cut = (row: string[]): string[] => places.map((place) => row[place] ?? "");
  const withFigures = rows.map(cut).filter((row) => row.slice(1).some(Boolean));
  return dataTable(_("Bayes table"), cut(columns), withFigures);
}

const working = (claim: string, sums: Bayes): Child[] => [
  h("h3", {}, claim),
  h("p.muted", {}, _("Each row is a number of matching cards that the claimer may have held.")),
  dataTable(_("Bayes table in full"), sums.columns, sums.rows),
  h("div.halves.stack", {}, ...HALVES.map((places) => someColumns(sums, places))),
  h("p", {}, sums.caption),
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
