/** The form in which whoever opened a table of friends chooses its rules, its deal and its bots. */

import { _ } from "../common/text";
import type { RulesWarning } from "../protocol";
import { checkbox, closeButton, field, folded, numberOptions, select } from "../ui/controls";
import { button, type Child, fill, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import type { FriendsChoices, FriendsMenu, FriendsPanel } from "./protocol";
import type { Session } from "./session";

const HAND_SIZES = [3, 5, 7, 10, 13];

/** The choices as they stand on this phone, which the room may have refused. */
interface Draft {
  choices: FriendsChoices;
  menu: FriendsMenu;
  change(changes: Partial<FriendsChoices>): void;
}

export const warningBox = ({ text, mend }: RulesWarning, onMend: (key: string) => void) =>
  h(
    "div.banner",
    {},
    h("div", {}, text),
    button(mend.title, () => onMend(mend.key), { class: "button wraps" }),
  );

const section = (title: string, ...children: Child[]): HTMLElement =>
  h("fieldset", {}, h("legend", {}, title), ...children);

function presets(draft: Draft): Part<FriendsPanel> {
  const note = h("p.muted");
  const choices = draft.menu.presets.map(({ key, title }) => ({
    key,
    el: button(title, () => draft.change({ preset: key })),
  }));
  function draw(panel: FriendsPanel): void {
    for (const { key, el } of choices) set(el, { "aria-pressed": key === draft.choices.preset });
    write(note, panel.note);
  }
  const row = h("div.presets", {}, ...choices.map(({ el }) => el));
  return { el: section(_("Game"), row, note), draw };
}

function dealing({ choices, menu, change }: Draft): HTMLElement {
  const sizes = new Set([...HAND_SIZES, choices.hand_size ?? menu.short_deal]);
  const options = [...numberOptions([...sizes]), { key: "", title: _("All the cards") }];
  const size = select(options, String(choices.hand_size ?? ""), (key) =>
    change({ hand_size: key ? Number(key) : null }),
  );
  const caller = checkbox(
    _("The first to call is the doubter"),
    (isTicked) => change({ first_caller: isTicked }),
    { checked: choices.first_caller },
  );
  const otherwise = _(
    "Where anyone may doubt. Otherwise all answer, and the first in turn doubts.",
  );
  return h(
    "div.stack",
    {},
    field(_("Cards each"), size),
    h("div.rule", {}, caller.el, h("p.muted", {}, otherwise)),
  );
}

function bots(draft: Draft, session: Session): Part<FriendsPanel> {
  const { choices, menu, change } = draft;
  const seated = h("ul.bots");
  const offered = menu.opponents.map(({ key, title }) => ({ key, title }));
  const add = select(
    [{ key: "", title: _("Add a bot…") }, ...offered],
    "",
    (key) => {
      add.value = "";
      change({ opponents: [...choices.opponents, key] });
    },
    { "aria-label": _("Add a bot…") },
  );

  function row(key: string, index: number): HTMLElement {
    const { title = key, text = "" } = menu.opponents.find((bot) => bot.key === key) ?? {};
    const remove = (): void => {
      session.guardPress();
      change({ opponents: choices.opponents.filter((_key, other) => other !== index) });
    };
    const words = h("p", {}, h("b", {}, title), " ", h("span.muted", {}, text));
    return h("li.row", {}, words, closeButton(_("Remove {name}", { name: title }), remove));
  }

  function draw(): void {
    fill(seated, choices.opponents, () => choices.opponents.map(row));
    add.disabled = choices.opponents.length >= menu.most_bots;
  }
  return { el: section(_("Bots"), seated, add), draw };
}

function houseRule({ choices, menu, change }: Draft, key: string): Part<FriendsPanel> {
  const choose = (isTicked: boolean): void => {
    const others = choices.house_rules.filter((other) => other !== key);
    change({ house_rules: isTicked ? [...others, key] : others });
  };
  const ruleIn = (shown: FriendsMenu) => shown.house_rules.find((rule) => rule.key === key);
  const { el, box } = checkbox(ruleIn(menu)?.title ?? key, choose);
  const note = h("p.muted");

  function draw(panel: FriendsPanel): void {
    const preset = menu.presets.find((each) => each.key === choices.preset);
    const text = ruleIn(panel.menu ?? menu)?.text ?? "";
    box.disabled = Boolean(preset?.includes.includes(key));
    box.checked = box.disabled || choices.house_rules.includes(key);
    write(note, box.disabled ? _("{rule} This game has it already.", { rule: text }) : text);
  }
  return { el: h("div.rule", {}, el, note), draw };
}

/** Each change goes to the room at once, so that the friends see it. */
export function setUp(
  session: Session,
  first: FriendsChoices,
  menu: FriendsMenu,
  onDone: () => void,
): Part<FriendsPanel> {
  const choices = { ...first };
  const draft: Draft = { choices, menu, change };
  const rules = menu.house_rules.map(({ key }) => houseRule(draft, key));
  const game = presets(draft);
  const opponents = bots(draft, session);
  const remarks = h("div.stack", { role: "status" });
  const done = button(_("Done"), onDone, { class: "button primary" });
  const form = h(
    "div.scrolled",
    {},
    game.el,
    opponents.el,
    dealing(draft),
    folded(_("House rules"), ...rules.map((rule) => rule.el)),
  );
  let refusal = "";

  async function change(changes: Partial<FriendsChoices>): Promise<void> {
    Object.assign(choices, changes);
    redraw();
    const reply = await session.order({ type: "set_up", choices });
    refusal = reply.stale
      ? _("That did not reach the table. Choose it again.")
      : (reply.error ?? "");
    redraw();
  }

  function redraw(): void {
    if (session.screen?.friends) draw(session.screen.friends);
  }

  function draw(panel: FriendsPanel): void {
    for (const part of [game, opponents, ...rules]) part.draw(panel);
    const mend = (key: string): void => {
      session.guardPress();
      change({ house_rules: [...choices.house_rules, key] });
    };
    fill(remarks, [refusal, panel.warning], () => [
      refusal ? h("p.banner", {}, refusal) : panel.warning && warningBox(panel.warning, mend),
    ]);
  }
  return { el: h("div.set-up", {}, form, h("div.last", {}, remarks, done)), draw };
}
