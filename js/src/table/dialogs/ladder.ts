/** The ladder of opponents, with the player's record. */

import { _ } from "../../common/text";
import type { Ladder, Reply, Rung } from "../../protocol";
import { filePicker, icon } from "../../ui/controls";
import { button, fill, h, write } from "../../ui/dom";
import type { Part } from "../../ui/part";
import { portrait } from "../../ui/portraits";
import { saveFile, sendFile } from "../state/saved-games";
import type { Table } from "../state/table";

function rung(table: Table, { key, title, text, tally, beaten, next }: Rung): HTMLElement {
  async function challenge(): Promise<void> {
    const { stale } = await table.act({ type: "challenge", opponent: key });
    if (!stale) table.show(null);
  }
  const mark = beaten
    ? h("span.tag.truth", {}, icon("truth"), _("Beaten"))
    : next && h("span.tag.warning", {}, _("Next to beat"));
  return h(
    "li.row.character",
    {},
    portrait(key),
    h("p", {}, h("strong", {}, `${title} `, mark), h("span.muted", {}, `${text} ${tally}`)),
    button(_("Play"), challenge, {
      class: next ? "button primary" : "button",
      "aria-label": _("Play the {name}", { name: title }),
    }),
  );
}

export function ladder(table: Table): Part {
  const rungs = h("ol.stack");
  const guesses = h("p");
  const problem = h("p.problem", { role: "alert" });
  const picker = filePicker(async (file) => take(await sendFile(table, "open_record", file)));
  const save = button(_("Download"), async () => take(await table.ask({ type: "save_record" })));
  const sure = button(
    _("Erase for good"),
    async () => take(await table.ask({ type: "erase_record" })),
    {
      class: "button danger",
      hidden: true,
    },
  );
  // The second button is not where the first was, so that a double click erases nothing.
  const erase = button(_("Erase"), () => {
    [sure.hidden, erase.disabled] = [false, true];
    sure.focus();
  });
  const open = button(_("Open"), () => picker.click());
  const rule = _(
    "A win counts if one opponent has every other seat, and you use no undo, hints or x-ray.",
  );
  const el = h(
    "div.content.stack",
    {},
    rungs,
    h("p.muted", {}, rule),
    h("h3", {}, _("Your record")),
    guesses,
    h("div.option", {}, h("div.row", {}, save, open, erase, picker), sure),
    problem,
  );

  function show({ rungs: all, guesses: trend, empty }: Ladder): void {
    fill(rungs, all, () => all.map((each) => rung(table, each)));
    write(guesses, trend);
    save.disabled = erase.disabled = empty;
    sure.hidden = true;
  }

  function take({ ladder, file, error }: Partial<Reply>): void {
    if (file) saveFile(file);
    if (ladder) show(ladder);
    write(problem, error ?? ladder?.problems.join(" ") ?? "");
    table.redraw();
  }

  table.ask({ type: "record" }).then(take);
  return { el, draw: () => {} };
}
