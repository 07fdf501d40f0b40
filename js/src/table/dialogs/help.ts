/** The How to play dialog: this table's rules, its bots, and every key. */

import { _ } from "../../common/text";
import type { HelpSection, Menu, Snapshot } from "../../protocol";
import { button, fill, h } from "../../ui/dom";
import type { Part } from "../../ui/part";
import { KEYS, keyList } from "../keyboard";
import type { Table } from "../state/table";

const glossary = (title: string, entries: HelpSection[]): HTMLElement[] => [
  h("h3", {}, title),
  h("dl", {}, ...entries.flatMap(({ heading, text }) => [h("dt", {}, heading), h("dd", {}, text)])),
];

/** Each kind of bot at the table, under the names of its seats. */
function opponents({ players, setup }: Menu, { seats }: Snapshot): HelpSection[] {
  return players.flatMap(({ key, title, text }) => {
    const taken = seats.filter(({ human }, seat) => !human && setup.seats[seat]?.player === key);
    const heading = taken.map(({ name }) => name).join(", ");
    return taken.length ? [{ heading, text: `${title}: ${text}` }] : [];
  });
}

export function help(table: Table): Part {
  const el = h("div.content.help", { tabindex: 0 });
  async function learn(): Promise<void> {
    const { stale } = await table.act({ type: "guide", to: "start" });
    if (!stale) table.show(null);
  }
  function draw(state: Snapshot): void {
    const { rules } = state;
    const bots = state.can.deal ? opponents(table.menu, state) : [];
    fill(el, [rules, bots], () => [
      h(
        "div",
        {},
        state.can.deal && h("p.learn", {}, button(_("Learn by playing"), learn)),
        ...glossary(rules.name, rules.help),
        ...(bots.length ? glossary(_("The bots at this table"), bots) : []),
      ),
      h("div.keyboard-help", {}, h("h3", {}, _("Keys")), h("ul.all-keys", {}, ...keyList(KEYS))),
    ]);
  }
  return { el, draw };
}
