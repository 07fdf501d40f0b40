/** The review of a game: progress, the chance of winning move by move, and moments to retry. */

import { guide, line, lines, mark, markKey, type Point, scale } from "../charts";
import { button, type Child, fill, h, percent, set, write } from "../dom";
import type { Grade, Review, Snapshot } from "../protocol";
import type { Part, Table } from "../table";
import { folded } from "../widgets";

const VERDICTS = { best: "Best move", fine: "Fine", inaccuracy: "Inaccuracy", mistake: "Mistake" };

function chart(table: Table, { chart, current }: Review): Child[] {
  const point = (index: number): Point => [
    index / Math.max(chart.length - 1, 1),
    chart[index]?.[1] ?? 0,
  ];
  const at = chart.findIndex(([move]) => move === current?.move);
  const plot = h(
    "div.plot",
    { role: "img", "aria-label": "The chance of winning, decision by decision" },
    lines(
      guide([0, 0.5], [1, 0.5]),
      line(
        chart.map((_, index) => point(index)),
        0,
      ),
    ),
    ...chart.map(
      ([, , verdict], index) =>
        (verdict === "mistake" || verdict === "inaccuracy") && mark(point(index), verdict),
    ),
    scale("100%"),
    at >= 0 && mark(point(at), "here"),
  );
  plot.addEventListener("click", ({ clientX }) => {
    const { x, width } = plot.getBoundingClientRect();
    const nearest = chart[Math.round(((clientX - x) / width) * (chart.length - 1))];
    if (nearest) table.goTo({ type: "seek", move: nearest[0] });
  });
  const keys = [
    h("li", {}, "The expert’s chance of winning from there"),
    markKey("mistake", "mistake"),
    markKey("inaccuracy", "inaccuracy"),
  ];
  return [h("div.chart", {}, plot), h("ul.legend", {}, ...keys)];
}

/** The better move is folded away, so that the moment can be retried unspoiled. */
function moment(table: Table, grade: Grade, whose: string, shown: boolean): HTMLElement {
  const { move, verdict, loss, situation, yours, better, truth } = grade;
  const faulted = verdict === "mistake" || verdict === "inaccuracy";
  const cost = faulted ? `, costing about ${percent(loss)} of a win` : "";
  return h(
    "div.moment",
    { "data-verdict": verdict },
    h("p", {}, h("strong", {}, VERDICTS[verdict]), ` at move ${move}${cost}`),
    h("p.muted", {}, situation),
    h("p", {}, `${whose} move: ${yours}`),
    verdict !== "best" &&
      better &&
      folded(faulted ? "The better move" : "The expert’s move", h("p", {}, better)),
    truth && folded("What the cards were", h("p", {}, truth)),
    h(
      "div.row",
      {},
      button("Retry", () => table.act({ type: "play_on", move }), {
        "aria-label": `Retry move ${move}`,
      }),
      !shown &&
        button("Show", () => table.goTo({ type: "seek", move }), {
          "aria-label": `Show move ${move}`,
        }),
    ),
  );
}

export function reviewTab(table: Table): Part {
  const [progress, summary] = [h("progress", { "aria-label": "Decisions graded" }), h("p")];
  const [plot, here, worst] = [h("div.stack"), h("div.stack"), h("div.stack")];
  const title = h("strong");
  const close = button("Close review", () => table.act({ type: "close_review" }));
  const el = h("div.stack.review", {}, title, summary, progress, plot, here, worst, close);

  function draw({ review }: Snapshot): void {
    const grading = review !== null && review.done < review.total;
    const [current, whose] = [review?.current, review?.whose ?? ""];
    const others =
      review && !grading ? review.worst.filter(({ move }) => move !== current?.move) : [];
    set(progress, { hidden: !grading, max: review?.total, value: review?.done });
    write(title, review ? `${whose} play` : "");
    write(
      summary,
      grading ? `Grading decision ${review.done + 1} of ${review.total}…` : (review?.summary ?? ""),
    );
    fill(plot, [review?.chart, current?.move], () =>
      review?.chart.length ? chart(table, review) : [],
    );
    fill(here, [current, whose], () => [current && moment(table, current, whose, true)]);
    fill(worst, [others, whose], () => others.map((grade) => moment(table, grade, whose, false)));
  }

  return { el, draw };
}
