/** The Coach tab with its reasoning, and the Count tab with its grid of cards. */

import { rankPlural } from "../../cards/names";
import { _ } from "../../common/text";
import type { Advice, Bayes, Coach, Figure, Grid, Risk, Snapshot } from "../../protocol";
import { dataTable, waffle } from "../../ui/controls";
import { button, type Child, fill, h } from "../../ui/dom";
import type { Part } from "../../ui/part";
import { someColumns } from "../dialogs/bayes";
import type { Table } from "../state/table";

const step = (title: string, ...body: Child[]): HTMLElement =>
  h("div.step", {}, h("p", {}, h("strong", {}, title)), ...body);

const figure = (chance: Figure, label: string): HTMLElement =>
  h("div.odds", {}, waffle(chance, label), h("p", {}, h("strong", {}, chance.text), label));

/** The columns of the Bayes table that fit the panel, and a button that shows them all. */
function briefBayes(table: Table, sums: Bayes): HTMLElement {
  return h(
    "div.stack.bayes",
    {},
    someColumns(sums, sums.brief),
    button(_("Show the working"), () => table.show("bayes"), {
      id: "working",
      "aria-haspopup": "dialog",
    }),
  );
}

function advice(table: Table, { bluff, steps, bayes, doubt }: Advice, ahead: Child): Child[] {
  const sums =
    doubt.working.length > 0 && h("ul.sums", {}, ...doubt.working.map((sum) => h("li", {}, sum)));
  return [
    figure(bluff, _("Chance of a bluff")),
    step(doubt.title, h("p", {}, doubt.text), sums),
    ahead,
    ...steps.map(({ title, text, bayes: hasTable }) =>
      step(title, h("p", {}, text), hasTable && briefBayes(table, bayes)),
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
