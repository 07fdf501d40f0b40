/** The Review tab: progress, the chance of winning move by move, and moments to retry. */

import { _ } from "../../common/text";
import type { Grade, Review, Seat, SeatState, Snapshot } from "../../protocol";
import { guide, line, lines, mark, markKey, type Point, scale } from "../../ui/charts";
import { folded } from "../../ui/controls";
import { button, type Child, fill, h, set, write } from "../../ui/dom";
import type { Part } from "../../ui/part";
import type { Table } from "../state/table";

function chart(table: Table, { chart, current, measure }: Review): Child[] {
  const point = (index: number): Point => [
    index / Math.max(chart.length - 1, 1),
    chart[index]?.[1] ?? 0,
  ];
  const at = chart.findIndex(([move]) => move === current?.move);
  const plot = h(
    "div.plot",
    { role: "img", "aria-label": measure },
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
    h("li", {}, measure),
    markKey("mistake", _("mistake")),
    markKey("inaccuracy", _("inaccuracy")),
  ];
  return [h("div.chart", {}, plot), h("ul.legend", {}, ...keys)];
}

/** One graded decision. The better move is folded away, so that it can be retried unspoiled. */
function moment(table: Table, grade: Grade, shown: boolean): HTMLElement {
  const { move, verdict, title, situation, yours, better, note, truth } = grade;
  const faulted = verdict === "mistake" || verdict === "inaccuracy";
  const show = (): void => {
    table.goTo({ type: "seek", move });
    table.update({ isPanelOpen: false });
  };
  return h(
    "div.moment",
    { "data-verdict": verdict, "data-move": move },
    h("p", {}, h("strong", {}, title)),
    h("p.muted", {}, situation),
    h("p", {}, yours),
    note && h("p.muted", {}, note),
    verdict !== "best" &&
      better &&
      folded(faulted ? _("The better move") : _("The expert’s move"), h("p", {}, better)),
    truth && folded(_("What the cards were"), h("p", {}, truth)),
    h(
      "div.row",
      {},
      table.state.can.deal &&
        button(_("Retry"), () => table.act({ type: "play_on", move }), {
          "aria-label": _("Retry move {move}", { move }),
        }),
      !shown &&
        button(_("Show"), show, {
          "aria-label": _("Show move {move}", { move }),
        }),
    ),
  );
}

/** Scrolls the side panel alone: on a phone, `scrollIntoView` would move the page as well. */
function scrollSheetTo(entry: HTMLElement): void {
  const sheet = entry.closest(".sheet");
  if (!sheet) return;
  const box = entry.getBoundingClientRect();
  const frame = sheet.getBoundingClientRect();
  sheet.scrollTop += Math.min(box.top - frame.top, Math.max(box.bottom - frame.bottom, 0));
}

/** A table's only person is the reader, whatever their seat is called. */
const reviewLabel = (seat: Seat, seats: SeatState[]): string =>
  seats.filter(({ human }) => human).length === 1
    ? _("Review your play")
    : _("Review {name}", { name: seats[seat]?.name ?? "" });

export function reviewTab(table: Table): Part {
  const progress = h("progress", { "aria-label": _("Decisions graded") });
  const summary = h("p");
  const plot = h("div.stack");
  const here = h("div.stack");
  const worst = h("div.stack");
  const title = h("strong");
  const others = h("div.others");
  const close = button(_("Close review"), () => table.act({ type: "close_review" }));
  const el = h("div.stack.review", {}, title, others, summary, progress, plot, here, worst, close);

  function draw({ review, seats }: Snapshot): void {
    const grading = review !== null && review.done < review.total;
    const current = review?.current;
    // The worst moments keep their places, so that the one that is chosen stays under the eye.
    const listed = review && !grading ? review.worst : [];
    const other = listed.some(({ move }) => move === current?.move) ? null : current;
    set(progress, { hidden: !grading, max: review?.total, value: review?.done });
    write(title, review?.title ?? "");
    write(summary, review?.summary ?? "");
    fill(others, review?.others, () =>
      (review?.others ?? []).map((seat) =>
        button(reviewLabel(seat, seats), () => table.act({ type: "review", seat })),
      ),
    );
    fill(plot, [review?.chart, current?.move], () =>
      review?.chart.length ? chart(table, review) : [],
    );
    fill(here, other, () => [other && moment(table, other, true)]);
    fill(worst, listed, () => listed.map((grade) => moment(table, grade, false)));
    for (const entry of el.querySelectorAll<HTMLElement>(".moment")) {
      const isCurrent = entry.dataset.move === String(current?.move);
      if (isCurrent && !entry.hasAttribute("aria-current")) scrollSheetTo(entry);
      set(entry, { "aria-current": isCurrent ? "true" : null });
    }
  }

  return { el, draw };
}
