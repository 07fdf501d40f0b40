/** The new game dialog. The kernel checks each draft, and answers with its Python or its fault. */

import { button, h, set, write } from "../dom";
import type { Part, Table } from "../table";
import { field, input } from "../widgets";
import { type Draft, section } from "./draft";
import { houseRules, presetChoice } from "./setup-rules";
import { seating } from "./setup-seats";

function dealing({ menu, setup, changed }: Draft): HTMLElement {
  const short = setup.hand_size !== null;
  const size = input(
    { type: "number", min: 1, value: setup.hand_size ?? menu.short_deal, disabled: !short },
    update,
  );
  const tick = input({ type: "checkbox", checked: short }, update);
  const seed = input(
    { type: "text", inputmode: "numeric", placeholder: "random", autocomplete: "off" },
    update,
  );

  function update(): void {
    size.disabled = !tick.checked;
    setup.hand_size = tick.checked ? Number(size.value) : null;
    setup.seed = seed.value;
    changed();
  }

  return section(
    "Deal",
    h("div.row", {}, h("label.check", {}, tick, "Short deal"), field("Cards each", size)),
    h("p.muted", {}, "A five-minute game. The other cards are set aside unseen."),
    field("Seed", seed),
    h("p.muted", {}, "The same seed deals the same cards."),
  );
}

export function setup(table: Table): Part {
  const { menu } = table;
  const draft: Draft = { menu, setup: structuredClone(menu.setup), names: [], changed: preview };
  const [code, problem] = [
    h("pre.code", { tabindex: 0, role: "group", "aria-label": "The same table in Python" }),
    h("p.problem", { role: "alert" }),
  ];
  const warning = h("p.muted");
  const deal = button("Deal", submit, { class: "button primary" });
  const [preset, house, seats] = [presetChoice(draft), houseRules(draft), seating(draft)];
  const columns = [
    h("div.stack", {}, preset.el, seats.el, dealing(draft)),
    h("div.stack", {}, house.el),
  ];
  const foot = h(
    "div.foot",
    {},
    h("div", {}, code, problem, warning),
    button("Cancel", () => table.show(null)),
    deal,
  );
  const el = h("div.setup", {}, h("div.content", {}, ...columns), foot);
  let previews = 0;

  function refresh(): void {
    for (const part of [preset, house, seats]) part.refresh();
  }

  function report(error: string | undefined): void {
    write(problem, error ?? "");
    set(code, { hidden: Boolean(error) });
    deal.disabled = Boolean(error);
  }

  async function preview(): Promise<void> {
    const ticket = ++previews;
    refresh();
    const reply = await table.ask({ type: "preview", setup: draft.setup });
    if (ticket !== previews || reply.stale) return;
    draft.names = reply.names ?? draft.names;
    write(code, reply.code ?? "");
    report(reply.error);
    refresh();
    table.redraw();
  }

  async function submit(): Promise<void> {
    const reply = await table.ask({ type: "new_game", setup: draft.setup });
    if (reply.error) report(reply.error);
    else if (!reply.stale) table.show(null);
  }

  preview();
  return {
    el,
    draw: ({ result, intro }) =>
      write(
        warning,
        result || intro ? "" : "This replaces the game in progress, which you can bring back.",
      ),
  };
}
