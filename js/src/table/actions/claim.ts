/** The buttons that choose the rank and the count to claim, where the rules leave a choice. */

import { rankMark } from "../../cards/face";
import { rankPlural } from "../../cards/names";
import { _ } from "../../common/text";
import type { Rank } from "../../protocol";
import { button, fill, h, set, write } from "../../ui/dom";
import { arrowKeys } from "../../ui/focus";
import type { Part } from "../../ui/part";
import { shortcut } from "../keyboard";
import type { Table } from "../state/table";

export function claimPicker(table: Table): Part {
  const { selection } = table;
  const ranks = h("div.ranks", { role: "group", "aria-label": _("Claim") });
  const fewer = nudge(-1, _("Claim fewer cards"), "−", "-");
  const count = h("output");
  const more = nudge(1, _("Claim more cards"), "+", "+");
  const counter = h(
    "div.counter",
    { role: "group", "aria-label": _("Claimed count") },
    fewer,
    count,
    more,
  );
  const el = h(
    "div.claim",
    {},
    h("span.claim-label", { "aria-hidden": true }, _("Claim")),
    counter,
    ranks,
  );
  arrowKeys(ranks, (chip) => chip.click());

  function nudge(by: number, label: string, sign: string, key: string): HTMLButtonElement {
    const onClick = (): void => {
      if (table.playOptions) selection.chosenCount = selection.count(table.playOptions) + by;
      table.redraw();
    };
    return button(sign, onClick, { class: "chip", "aria-label": label, ...shortcut(key) });
  }

  function chip(rank: Rank): HTMLElement {
    const choose = (): void => {
      selection.chosenRank = rank;
      table.redraw();
    };
    const name = rankPlural(rank);
    return button(rankMark(rank), choose, {
      class: "chip",
      "aria-label": name,
      title: name,
      "data-rank": rank,
      ...shortcut("C"),
    });
  }

  function draw(): void {
    const play = table.playOptions;
    const offered = play && play.ranks.length > 1 ? play.ranks : [];
    fill(ranks, offered, () => offered.map(chip));
    ranks.hidden = !offered.length;
    counter.hidden = !play?.count_lies || play.max_cards < 2;
    el.hidden = ranks.hidden && counter.hidden;
    if (!play) return;
    const rank = selection.rank(play);
    const claimed = selection.count(play);
    for (const [index, chip] of ranks.querySelectorAll("button").entries()) {
      const chosen = offered[index] === rank;
      set(chip, { "aria-pressed": chosen, tabindex: chosen || (!rank && index === 0) ? 0 : -1 });
    }
    write(count, String(claimed));
    fewer.disabled = claimed <= 1;
    more.disabled = claimed >= play.max_cards || !selection.cards.length;
  }

  return { el, draw };
}
