/** The Set up dialog. The kernel checks each draft, and answers with its Python or an error. */

import { _ } from "../../common/text";
import type { Menu, RulesWarning, Setup } from "../../protocol";
import { checkbox, field, input, numberOptions, select } from "../../ui/controls";
import { button, type Child, fill, h, range, set, write } from "../../ui/dom";
import type { Part } from "../../ui/part";
import { portrait } from "../../ui/portraits";
import type { Table } from "../state/table";

interface Draft {
  menu: Menu;
  setup: Setup;
  /** The names that empty boxes stand for. */
  names: string[];
  /** A summary of the rules, with the house rules that are ticked. */
  note: string;
  /** More on some house rules, by their keys. */
  ruleNotes: Record<string, string>;
  changed(): void;
}

const section = (title: string, ...children: Child[]): HTMLElement =>
  h("fieldset", {}, h("legend", {}, title), ...children);

function presetChoice(draft: Draft): Part<void> {
  const { menu, setup, changed } = draft;
  const note = h("p.muted");
  const choices = menu.presets.map(({ key, title }) =>
    button(title, () => {
      setup.preset = key;
      changed();
    }),
  );

  function draw(): void {
    for (const [index, choice] of choices.entries()) {
      set(choice, { "aria-pressed": menu.presets[index]?.key === setup.preset });
    }
    write(note, draft.note);
  }

  return { el: section(_("Game"), h("div.presets", {}, ...choices), note), draw };
}

/** A checkbox for each house rule. If two that clash are ticked, the kernel explains why. */
function houseRules(draft: Draft): Part<void>[] {
  const { menu, setup, changed } = draft;
  return menu.house_rules.map(({ key, title, text }) => {
    const choose = (isTicked: boolean): void => {
      setup.house_rules = setup.house_rules.filter((other) => other !== key);
      if (isTicked) setup.house_rules.push(key);
      changed();
    };
    const { el, box } = checkbox(title, choose, { "aria-describedby": `rule-${key}` });
    const note = h("p.muted", { id: `rule-${key}` });

    function draw(): void {
      const preset = menu.presets.find((preset) => preset.key === setup.preset);
      const included = Boolean(preset?.includes.includes(key));
      box.disabled = included;
      box.checked = included || setup.house_rules.includes(key);
      const rule = [text, draft.ruleNotes[key]].filter(Boolean).join(" ");
      write(note, included ? _("{rule} This game has it already.", { rule }) : rule);
    }

    return { el: h("div.rule", {}, el, note), draw };
  });
}

const HUMAN = "human";

function seatRow(draft: Draft, seat: Setup["seats"][number], index: number): Part<void> {
  const { menu, changed } = draft;
  const name = input(
    {
      type: "text",
      value: seat.name,
      autocomplete: "off",
      "aria-label": _("Name at seat {seat}", { seat: index }),
    },
    ({ value }) => {
      seat.name = value;
      changed();
    },
  );
  const choose = (key: string): void => {
    seat.player = key;
    changed();
  };
  const player = select(menu.players, seat.player, choose, {
    "aria-label": _("Player at seat {seat}", { seat: index }),
  });
  const note = h("p.muted");

  function draw(): void {
    player.value = seat.player;
    set(name, { placeholder: draft.names[index] });
    write(note, menu.players.find(({ key }) => key === seat.player)?.text ?? "");
  }

  return { el: h("li", {}, name, player, note), draw };
}

function seating(draft: Draft): Part<void> {
  const { menu, setup, changed } = draft;
  const bots = (): Setup["seats"] => setup.seats.filter(({ player }) => player !== HUMAN);
  const list = h("ol.seating");
  let rows: Part<void>[] = [];

  function resize(count: string): void {
    const player = bots().at(-1)?.player ?? menu.default_player;
    setup.seats = range(Number(count)).map((index) => setup.seats[index] ?? { player, name: "" });
    changed();
  }

  const counts = numberOptions(range(menu.max_players + 1).slice(menu.min_players));
  const seatEverywhere = (player: string) => (): void => {
    for (const seat of bots()) seat.player = player;
    changed();
  };
  const levels = menu.levels.map(({ title, text, player }) => ({
    player,
    el: button(title, seatEverywhere(player), { title: text }),
  }));
  const rungs = menu.ladder.map(({ key, title }) => ({
    player: key,
    el: button(portrait(key), seatEverywhere(key), { title, "aria-label": title }),
  }));

  function draw(): void {
    fill(list, setup.seats.length, () => {
      rows = setup.seats.map((seat, index) => seatRow(draft, seat, index));
      return rows.map((row) => row.el);
    });
    for (const row of rows) row.draw();
    for (const { player, el } of [...levels, ...rungs]) {
      const chosen = bots().length > 0 && bots().every((seat) => seat.player === player);
      set(el, { "aria-pressed": chosen, disabled: !bots().length });
    }
  }

  const level =
    levels.length > 0 &&
    h("div.segments", { role: "group", "aria-label": _("Level") }, ...levels.map(({ el }) => el));
  const top = h(
    "div.row",
    {},
    field(_("Players"), select(counts, String(setup.seats.length), resize)),
    level,
  );
  const faces = h(
    "div.faces",
    { role: "group", "aria-label": _("Opponents") },
    ...rungs.map(({ el }) => el),
  );
  return { el: section(_("Seats"), top, faces, list), draw };
}

function dealing({ menu, setup, changed }: Draft): HTMLElement {
  const short = setup.hand_size !== null;
  const size = input(
    { type: "number", min: 1, value: setup.hand_size ?? menu.short_deal, disabled: !short },
    update,
  );
  const tick = checkbox(_("Short deal"), update, { checked: short });
  const seed = input(
    {
      type: "text",
      value: setup.seed,
      inputmode: "numeric",
      placeholder: _("random"),
      autocomplete: "off",
    },
    update,
  );

  function update(): void {
    size.disabled = !tick.box.checked;
    setup.hand_size = tick.box.checked ? Number(size.value) : null;
    setup.seed = seed.value;
    changed();
  }

  return section(
    _("Deal"),
    h("div.row", {}, tick.el, field(_("Cards each"), size)),
    h("p.muted", {}, _("A five-minute game. The other cards are set aside unseen.")),
    field(_("Seed"), seed),
    h("p.muted", {}, _("The same seed deals the same cards.")),
  );
}

export function setup(table: Table): Part {
  const { menu } = table;
  const draft: Draft = {
    menu,
    setup: { ...structuredClone(menu.setup), seed: table.typedSeed },
    names: [],
    note: "",
    ruleNotes: {},
    changed: preview,
  };
  const code = h("pre.code", {
    tabindex: 0,
    role: "group",
    "aria-label": _("The same table in Python"),
  });
  const problem = h("p.problem", { role: "alert" });
  const copy = button(_("Copy"), copyCode);
  const python = h("div.python", {}, code, copy);
  const warning = h("p.muted");
  const endless = h("div.endless", { role: "alert" });
  const deal = button(_("Deal"), submit, { class: "button primary" });
  const preset = presetChoice(draft);
  const house = houseRules(draft);
  const seats = seating(draft);
  const columns = [
    h("div.stack", {}, preset.el, seats.el, dealing(draft)),
    h("div.stack", {}, section(_("House rules"), ...house.map(({ el }) => el))),
  ];
  const foot = h(
    "div.foot",
    {},
    python,
    endless,
    h("div.remarks", {}, problem, warning),
    button(_("Cancel"), () => table.show(null)),
    deal,
  );
  const el = h("div.setup", {}, h("div.content", {}, ...columns), foot);
  let previews = 0;

  function showDraft(): void {
    for (const part of [preset, ...house, seats]) part.draw();
  }

  function report(error: string | undefined): void {
    write(problem, error ?? "");
    python.hidden = Boolean(error);
    write(copy, _("Copy"));
    deal.disabled = Boolean(error);
  }

  function offerToMend({ text, mend }: RulesWarning): Child[] {
    const add = (): void => {
      if (!draft.setup.house_rules.includes(mend.key)) draft.setup.house_rules.push(mend.key);
      deal.focus();
      preview();
    };
    return [h("p", {}, text), button(mend.title, add, { title: mend.text })];
  }

  /** Has the kernel check the draft, and shows its answer unless a later draft has been sent. */
  async function preview(): Promise<void> {
    const ticket = ++previews;
    table.typedSeed = draft.setup.seed;
    showDraft();
    const reply = await table.ask({ type: "preview", setup: draft.setup });
    if (ticket !== previews || reply.stale) return;
    draft.names = reply.names ?? draft.names;
    draft.note = reply.note ?? draft.note;
    draft.ruleNotes = reply.rule_notes ?? draft.ruleNotes;
    fill(endless, reply.warning, () => (reply.warning ? offerToMend(reply.warning) : []));
    write(code, reply.code ?? "");
    report(reply.error);
    showDraft();
    table.redraw();
  }

  /** Copies the Python code. `navigator.clipboard` is missing where a server has no HTTPS. */
  function copyCode(): void {
    getSelection()?.selectAllChildren(code);
    write(copy, document.execCommand("copy") ? _("Copied") : _("Press Ctrl+C"));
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
        result || intro ? "" : _("This replaces the game in progress, which you can bring back."),
      ),
  };
}
