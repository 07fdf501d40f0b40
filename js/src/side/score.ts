/** The running score over the games at this table. */

import { dataTable } from "../controls";
import { fill, h } from "../dom";
import type { Snapshot } from "../protocol";
import type { Part } from "../table";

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
