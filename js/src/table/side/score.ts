/** The Score tab: the running score over the games at this table. */

import type { Snapshot } from "../../protocol";
import { dataTable } from "../../ui/controls";
import { fill, h } from "../../ui/dom";
import type { Part } from "../../ui/part";

export function scoreTab(): Part {
  const el = h("div.stack.score");
  function draw({ score }: Snapshot): void {
    fill(el, score, () =>
      score
        ? [h("strong", {}, score.title), dataTable(score.title, score.columns, score.rows)]
        : [],
    );
  }
  return { el, draw };
}
