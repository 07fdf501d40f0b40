/** After a game: each opponent's habit, and moves at which it showed. */

import { _ } from "../../common/text";
import type { Habit, HabitMoment, Snapshot } from "../../protocol";
import { verdictTag } from "../../ui/controls";
import { button, fill, h } from "../../ui/dom";
import type { Part } from "../../ui/part";
import { portrait } from "../../ui/portraits";
import type { Table } from "../state/table";

export function habitsTab(table: Table): Part {
  const el = h("div.stack");

  function moment({ move, text, bluff }: HabitMoment): HTMLElement {
    const show = (): void => {
      table.goTo({ type: "seek", move });
      table.update({ isPanelOpen: false });
    };
    return h(
      "li.row.sighting",
      {},
      h("p", {}, `${text} `, verdictTag(bluff)),
      button(_("Show"), show, { "aria-label": _("Show move {move}", { move }) }),
    );
  }

  const habit = ({ face, title, text, tally, moments }: Habit): HTMLElement[] => [
    h("div.row.character", {}, portrait(face), h("p", {}, h("strong", {}, title), text)),
    h("p.muted", {}, tally),
    h("ul.stack", {}, ...moments.map(moment)),
  ];

  return { el, draw: ({ habits }: Snapshot) => fill(el, habits, () => habits.flatMap(habit)) };
}
