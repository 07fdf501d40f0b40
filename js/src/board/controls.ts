/** The bars above and below the board: what is going on, and the teacher's controls. */

import { _, ngettext } from "../common/text";
import { checkbox, field, icon, numberOptions, type Option, select, toggle } from "../ui/controls";
import { button, type Child, fill, h, range, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import type { BoardContext } from "./context";
import type { Board, RoundChoices, Switch } from "./protocol";

const TABLE_SIZES = range(7).map((index) => index + 2);
const HAND_SIZES = [3, 4, 5, 6, 7, 8, 10];
const PRIMARY = { class: "button primary" };

const isOn = (control: Element): boolean => control.matches('[aria-checked="true"]');

function roomSwitch(screen: BoardContext, type: Switch["type"], label: string): HTMLElement {
  const el = toggle(label, () => screen.order({ type, on: !isOn(el) }));
  return el;
}

/** The round's stopwatch, which runs on between the room's messages. */
function stopwatch(signal: AbortSignal): Part<Board> {
  const el = h("span.stopwatch", { role: "timer" });
  let began = 0;
  let told = -1;
  function tick(): void {
    const seconds = Math.floor((performance.now() - began) / 1000);
    write(el, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }
  const timer = setInterval(() => {
    if (!el.hidden) tick();
  }, 250);
  signal.addEventListener("abort", () => clearInterval(timer));
  function draw({ round, paused, closed }: Board): void {
    const wasHidden = el.hidden;
    el.hidden = !round?.playing || paused || closed;
    if (!round || (round.seconds === told && !wasHidden)) return;
    told = round.seconds;
    began = performance.now() - told * 1000;
    tick();
  }
  return { el, draw };
}

export function header(screen: BoardContext, signal: AbortSignal): Part<Board> {
  const title = h("h1");
  const tags = h("div.row.tags");
  const time = stopwatch(signal);
  const lock = roomSwitch(screen, "lock", _("Lock"));
  const hide = roomSwitch(screen, "hide_names", _("Hide names"));
  const players = button(null, () => {
    screen.showsPlayers = !screen.showsPlayers;
    screen.redraw();
  });
  const enlarge = (): unknown =>
    document.fullscreenElement ? document.exitFullscreen() : screen.container.requestFullscreen();
  const full = button(icon("enlarge"), enlarge, {
    class: "button quiet",
    "aria-label": _("Full screen"),
    title: _("Full screen"),
    hidden: !document.fullscreenEnabled,
  });
  const tools = h("div.row.controls", {}, lock, hide, players, full);

  function draw(board: Board): void {
    const { round, quiz, paused, rehearsal } = board;
    const quizTitle = quiz?.stage === "scores" ? _("The scores") : quiz?.title;
    write(title, quizTitle ?? round?.title ?? _("I Doubt It"));
    time.draw(board);
    fill(tags, [paused, rehearsal], () => [
      paused && h("span.tag.warning", {}, _("Paused")),
      rehearsal && h("span.tag.warning", {}, _("Rehearsal: simulated students")),
    ]);
    set(lock, { "aria-checked": board.locked });
    set(hide, { "aria-checked": board.hide_names });
    write(players, ngettext("{count} player", "{count} players", board.players.length));
    set(players, { "aria-pressed": screen.showsPlayers, hidden: !round && !quiz });
    tools.hidden = board.closed;
  }
  return { el: h("div.bar", {}, title, time.el, tags, tools), draw };
}

/** A menu's options: the usual numbers, and any other that was set from Python. */
function numbers(usual: number[], chosen?: number | null): Option[] {
  const all = new Set(usual);
  if (chosen) all.add(chosen);
  return numberOptions([...all].sort((a, b) => a - b));
}

/** The controls for the next round's settings. They change `draft`. */
function choiceFields(draft: RoundChoices, { presets }: Board): Child[] {
  const menu = (label: string, options: Option[], now: unknown, change: (key: string) => void) =>
    field(label, select(options, String(now ?? ""), change));
  const choose = (choice: Partial<RoundChoices>): unknown => Object.assign(draft, choice);
  const sizes = numbers(TABLE_SIZES, draft.table_size);
  const hands = [...numbers(HAND_SIZES, draft.hand_size), { key: "", title: _("All") }];
  return [
    menu(_("Game"), presets, draft.rules, (rules) => choose({ rules })),
    menu(_("Seats"), sizes, draft.table_size, (key) => choose({ table_size: Number(key) })),
    menu(_("Cards each"), hands, draft.hand_size, (key) =>
      choose({ hand_size: Number(key) || null }),
    ),
    checkbox(_("Coach"), (coach) => choose({ coach }), { checked: Boolean(draft.coach) }).el,
    checkbox(_("Guess first"), (on) => choose({ guess_first: on }), { checked: draft.guess_first })
      .el,
  ];
}

export function footer(screen: BoardContext): Part<Board> {
  let board: Board;
  let draft: RoundChoices;
  const choices = h("div.row.choices", { role: "group", "aria-label": _("The next round") });
  const startRound = (): unknown =>
    screen.order({ type: "start", rounds: board.rounds, choices: draft });
  const start = button(null, startRound, PRIMARY);
  const quiz = button(_("Quiz"), () => screen.order({ type: "quiz", choices: draft }));
  const pause = button(null, () => screen.order({ type: board.paused ? "resume" : "pause" }));
  const end = button(null, askBeforeEnding);
  const goOn = (): unknown => screen.order({ type: "next", step: board.quiz?.step ?? 0 });
  const next = button(null, goOn, { class: "button primary next", "data-autofocus": true });
  const back = button(_("All tables"), () => screen.order({ type: "enlarge", table: null }));
  const xray = roomSwitch(screen, "xray", _("X-ray"));
  const left = h("div.row.choices", {}, back, xray, choices);
  const el = h("div.bar.controls", {}, left, quiz, start, pause, end, next);

  function askBeforeEnding(): void {
    const endNow = (): void => {
      screen.closeDialog();
      screen.order({ type: "end" });
    };
    const cost = board.quiz
      ? _("The guesses so far are kept.")
      : _("Games that are still being played stop where they are, with no winner.");
    const buttons = [
      button(_("End now"), endNow, { class: "button danger" }),
      button(_("Go on"), () => screen.closeDialog()),
    ];
    screen.openDialog(end.textContent, h("p", {}, cost), h("div.row", {}, ...buttons));
  }

  function draw(shown: Board): void {
    board = shown;
    const isPlaying = Boolean(board.round?.playing);
    const isBusy = isPlaying || board.quiz !== null;
    const isEnlarged = board.enlarged !== null && !screen.showsPlayers;
    fill(choices, [board.choices, board.presets], () => {
      draft = { ...board.choices };
      return choiceFields(draft, board);
    });
    write(start, _("Start round {number}", { number: board.rounds + 1 }));
    write(pause, board.paused ? _("Resume") : _("Pause"));
    write(end, board.quiz ? _("End the quiz") : _("End the round"));
    write(next, board.quiz?.next ?? "");
    set(xray, { "aria-checked": board.xray, hidden: !isEnlarged });
    set(start, { hidden: isBusy || isEnlarged, disabled: !board.players.length });
    choices.hidden = start.hidden;
    quiz.hidden = start.hidden;
    back.hidden = !isEnlarged;
    pause.hidden = !isPlaying && !board.paused;
    end.hidden = !isBusy;
    next.hidden = !board.quiz?.next;
    el.hidden = board.closed;
  }
  return { el, draw };
}
