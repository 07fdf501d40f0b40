/** The controls outside the plan: the next round's form, and the ways to the quiz and the slides. */

import { _ } from "../common/text";
import { checkbox, field, type Option, select } from "../ui/controls";
import { button, type Child, fill, h, range, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import { MAIN } from "./confirm";
import type { BoardContext } from "./context";
import { stepList } from "./plan";
import type { Board, RoundChoices } from "./protocol";
import { slideList } from "./slides";

const TABLE_SIZES = range(7).map((index) => index + 2);
const HAND_SIZES = [3, 4, 5, 6, 7, 8, 10];
const MINUTES = [2, 3, 5, 8, 10, 15];

type Choose = (choice: RoundChoices) => void;
type MenuName = "rules" | "table_size" | "hand_size" | "minutes" | "coach";
/** A menu's items, as what each one chooses and its title. */
type Items = [value: unknown, title: string][];

/** The usual numbers, and any other that was set from Python. */
function numbers(usual: number[], chosen?: number | null): Items {
  const all = new Set(usual);
  if (chosen) all.add(chosen);
  return [...all].sort((a, b) => a - b).map((number) => [number, String(number)]);
}

function fields({ choices, presets }: Board, choose: Choose): Child[] {
  function menu(name: MenuName, label: string, items: Items): HTMLElement {
    const options = items.map(([value, title]): Option => ({ key: JSON.stringify(value), title }));
    const onChange = (key: string): void => choose({ [name]: JSON.parse(key) });
    return field(label, select(options, JSON.stringify(choices[name]), onChange, { id: name }));
  }
  const games: Items = presets.map(({ key, title }) => [key, title]);
  const coaching: Items = [
    [false, _("For nobody")],
    ["half", _("For half")],
    [true, _("For all")],
  ];
  const guess = { id: "guess_first", checked: choices.guess_first };
  return [
    menu("rules", _("Game"), games),
    menu("table_size", _("Seats"), numbers(TABLE_SIZES, choices.table_size)),
    menu("hand_size", _("Cards each"), [
      ...numbers(HAND_SIZES, choices.hand_size),
      [null, _("All")],
    ]),
    menu("minutes", _("Minutes"), [[null, _("One game")], ...numbers(MINUTES, choices.minutes)]),
    menu("coach", _("Coach"), coaching),
    checkbox(_("Guess first"), (guess_first) => choose({ guess_first }), guess).el,
  ];
}

export function freeRoundControls(screen: BoardContext): Part<Board> {
  /** What the form shows. It is ahead of the room's own while a change is on its way. */
  let draft: RoundChoices = {};
  let unanswered = 0;
  let refusals = 0;

  async function choose(choice: RoundChoices): Promise<void> {
    draft = { ...draft, ...choice };
    unanswered++;
    if (!(await screen.order({ type: "choose", choices: draft }))) refusals++;
    unanswered--;
    screen.redraw();
  }

  const form = h("div.row.choices", { role: "group", "aria-label": _("The next round") });
  const endless = h("div.row.note", { role: "status" });
  const lesson = button(_("Lesson"), () => screen.openDialog(() => stepList(screen)));
  const slides = button(_("Slides"), () => screen.openDialog(() => slideList(screen)));
  const scores = button(_("Scores"), () => screen.order({ type: "scores" }));
  const quiz = button(_("Quiz"), () => screen.order({ type: "quiz", choices: draft }));
  const startRound = (): unknown =>
    screen.order({ type: "start", rounds: screen.board.rounds, choices: draft });
  const start = button(null, startRound, MAIN);
  const buttons = h("div.row", {}, lesson, slides, scores, quiz, start);

  function warning({ endless }: Board): Child[] {
    if (!endless) return [];
    const mend = (): unknown => choose({ rules: endless.rules });
    const { title, text } = endless.mend;
    return [h("p", {}, endless.text), button(title, mend, { title: text })];
  }

  function draw(board: Board): void {
    if (!unanswered) {
      draft = board.choices;
      fill(form, [board.choices, board.presets, refusals], () => fields(board, choose));
    }
    fill(endless, board.endless, () => warning(board));
    write(start, _("Start round {number}", { number: board.rounds + 1 }));
    set(start, { disabled: !board.players.length });
    slides.hidden = !board.rounds && !board.may_show_scores;
    scores.hidden = !board.may_show_scores;
  }
  return { el: h("div.row.free-round", {}, endless, form, buttons), draw };
}
