/** The list of games that were saved automatically, each to be resumed or deleted. */

import { _ } from "../common/text";
import type { UnfinishedGame } from "../protocol";
import { button, h } from "../ui/dom";
import type { Table } from "./state/table";

export function unfinishedGames(table: Table, games: UnfinishedGame[]): HTMLElement {
  function entry({ key, text }: UnfinishedGame, index: number): HTMLElement {
    async function resume(): Promise<void> {
      await table.act({ type: "resume", key });
      table.show(null);
    }
    const sure = button(_("Delete for good"), () => table.act({ type: "forget", key }), {
      class: "button danger",
    });
    // The second button is not under the first, so that a double click deletes nothing.
    const ask = (): void => {
      row.insertBefore(sure, forget);
      forget.disabled = true;
      sure.focus();
    };
    const forget = button(_("Delete"), ask, { class: "button quiet" });
    const open = button(_("Resume"), resume, { class: index ? "button" : "button primary" });
    const row = h("li.row", { "aria-label": text }, open, h("span", {}, text), forget);
    return row;
  }
  return h("ul.unfinished", {}, ...games.map(entry));
}
