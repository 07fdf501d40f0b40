/** The coach's reasoning, and its card-counting grid. */

import { rankPlural } from "../cards/names";
import { dataTable, waffle } from "../controls";
import { button, type Child, fill, h, percent } from "../dom";
import type { Advice, Coach, Grid, Risk, Snapshot } from "../protocol";
import type { Part, Table } from "../table";
import { _ } from "../text";

const BRIEF_COLUMNS = ["Held", "Prior", "Likelihood", "Posterior"];

const step = (title: string, ...body: Child[]): HTMLElement =>
  h("div.step", {}, h("p", {}, h("strong", {}, title)), ...body);

const figure = (chance: number, label: string): HTMLElement =>
  h("div.odds", {}, waffle(chance, label), h("p", {}, h("strong", {}, percent(chance)), label));

/** As many columns as the panel has room for, and the way to the rest. */
function briefBayes(table: Table, { columns, rows }: Advice["bayes"]): HTMLElement {
  const brief = (row: string[]): string[] =>
    row.filter((_, index) => BRIEF_COLUMNS.includes(columns[index] ?? ""));
  return h(
    "div.stack.bayes",
    {},
    dataTable(_("Bayes table"), brief(columns), rows.map(brief)),
    button(_("Show the working"), () => table.show("bayes"), {
      id: "working",
      "aria-haspopup": "dialog",
    }),
  );
}

function advice(table: Table, { bluff, steps, bayes, doubt }: Advice, ahead: Child): Child[] {
  const verdict = doubt.pays ? "Doubting pays" : "Doubting does not pay";
  return [
    figure(bluff, _("Chance of a bluff")),
    step(doubt.break_even === null ? "Not yours to doubt" : verdict, h("p", {}, doubt.text)),
    ahead,
    ...steps.map(({ title, text }) =>
      step(title, h("p", {}, text), title === bayes.step && briefBayes(table, bayes)),
    ),
  ];
}

const yourRisk = ({ doubted, text }: Risk): HTMLElement =>
  h("div.risk", {}, figure(doubted, _("Chance that your play is doubted")), h("p", {}, text));

function upcoming(ranks: Coach["upcoming"]): Child {
  const items = ranks.map(({ rank, held }) =>
    h(
      "li",
      { "data-held": held > 0, title: rankPlural(rank) },
      h("strong", {}, rank),
      _("hold {held}", { held }),
    ),
  );
  return items.length > 0 && step(_("You must claim next"), h("ol.upcoming", {}, ...items));
}

function whyIdle({ guess, hand, turn }: Snapshot): string {
  if (!hand) return _("The odds are hidden with the hand.");
  if (guess?.asking) return _("Make your guess first.");
  if (turn?.play) return _("Select cards to see the risk of your play.");
  return _("While another player’s claim is open to doubt, its odds appear here.");
}

export function coachTab(table: Table): Part {
  const el = h("div.stack");
  function draw(state: Snapshot): void {
    const { coach } = state;
    const { risk } = table;
    const idle = whyIdle(state);
    fill(el, [coach?.claim, coach?.upcoming, risk, idle], () => [
      risk && yourRisk(risk),
      ...(coach?.claim
        ? advice(table, coach.claim, upcoming(coach.upcoming))
        : [!risk && h("p.muted", {}, idle), coach && upcoming(coach.upcoming)]),
    ]);
  }
  return { el, draw };
}

function counts({ ranks, rows }: Grid): HTMLElement {
  const cell = (count: number): Child =>
    count > 0 && h("span.known", { "data-wide": count > 9 }, String(count));
  const body = rows.map(({ place, counts }) => [
    h("span", { title: place }, place),
    ...counts.map(cell),
  ]);
  return dataTable(_("Where the cards of each rank are known to be"), ["", ...ranks], body);
}

export function countTab(table: Table): Part {
  const el = h("div.stack.count");
  function draw({ coach }: Snapshot): void {
    // A hundred cells are not worth building on every move while nobody sees them.
    const grid = table.tab === "count" && coach?.grid;
    fill(el, [grid, coach?.upcoming], () => [
      h(
        "p.muted",
        {},
        grid
          ? _("Where a perfect memory would know the cards to be.")
          : _("The count is hidden with the hand."),
      ),
      grid && counts(grid),
      coach && upcoming(coach.upcoming),
    ]);
  }
  return { el, draw };
}
