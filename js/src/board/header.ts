/** The bar above the board: what is going on, the round's clock, and the room's switches. */

import { _, ngettext } from "../common/text";
import { icon, toggle } from "../ui/controls";
import { button, fill, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import type { BoardContext } from "./context";
import { menu } from "./menu";
import type { Board, Switch } from "./protocol";
import { roomView } from "./view-of";

const TICK_MS = 250;
/** The room tells whole seconds, so a smaller difference from our own count is no news. */
const MOST_DRIFT = 1;

export function roomSwitch(screen: BoardContext, type: Switch["type"], label: string): HTMLElement {
  const el = toggle(label, () => screen.order({ type, on: !el.matches('[aria-checked="true"]') }));
  return el;
}

/** The round's clock, which runs on between the room's messages: down, if it has a length. */
function clock(signal: AbortSignal): Part<Board> {
  const el = h("span.clock", { role: "timer" });
  let told: number | null = null;
  let start = { seconds: 0, at: 0, rate: 0 };
  const seconds = (): number =>
    Math.max(0, start.seconds + (start.rate * (performance.now() - start.at)) / 1000);
  function tick(): void {
    const whole = Math.round(seconds());
    write(el, `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`);
  }
  const timer = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));

  function draw({ round, paused }: Board): void {
    el.hidden = !round?.playing;
    if (!round) return;
    const direction = round.seconds_left === null ? 1 : -1;
    const rate = paused || !round.playing ? 0 : direction;
    const latest = round.seconds_left ?? round.seconds;
    const hasDrifted = latest !== told && Math.abs(latest - seconds()) > MOST_DRIFT;
    if (hasDrifted || rate !== start.rate) start = { seconds: latest, at: performance.now(), rate };
    told = latest;
    set(el, { "aria-label": direction < 0 ? _("Time left") : _("Time played") });
    tick();
  }
  return { el, draw };
}

function titleOf(board: Board): string {
  const { quiz, plan, round, closed } = board;
  const step = plan.steps.find(({ key }) => key === plan.now?.step);
  if (quiz) return quiz.title;
  if (step && !closed) return step.title;
  const isRoundShown = ["round", "table"].includes(roomView(board));
  return round && isRoundShown ? round.title : _("I Doubt It");
}

function fullScreenButton({ container }: BoardContext): HTMLElement {
  const change = (): unknown =>
    document.fullscreenElement ? document.exitFullscreen() : container.requestFullscreen();
  return button(icon("enlarge"), change, {
    class: "button quiet",
    "aria-label": _("Full screen"),
    title: _("Full screen"),
    hidden: !document.fullscreenEnabled,
  });
}

export function header(screen: BoardContext, signal: AbortSignal): Part<Board> {
  const title = h("h1");
  const tags = h("div.row.tags");
  const time = clock(signal);
  const lock = roomSwitch(screen, "lock", _("Lock"));
  const hide = roomSwitch(screen, "hide_names", _("Hide names"));
  const players = button(null, () => {
    screen.showsPlayers = !screen.showsPlayers;
    screen.redraw();
  });
  const more = button(_("Menu"), () => screen.openDialog(() => menu(screen)));
  const tools = h("div.row.controls", {}, lock, hide, players, more);

  function draw(board: Board): void {
    const { quiz, paused, rehearsal, closed } = board;
    write(title, titleOf(board));
    time.draw(board);
    fill(tags, [quiz?.about, paused, rehearsal], () => [
      quiz && h("span.about", {}, quiz.about),
      paused && h("span.tag.warning", {}, _("Paused")),
      rehearsal && h("span.tag.warning", {}, _("Rehearsal: simulated students")),
    ]);
    set(lock, { "aria-checked": board.locked, hidden: closed });
    set(hide, { "aria-checked": board.hide_names });
    write(players, ngettext("{count} player", "{count} players", board.players.length));
    set(players, { "aria-pressed": screen.showsPlayers, hidden: roomView(board) === "lobby" });
    tools.hidden = closed && !screen.isLive;
  }
  return { el: h("div.bar.top", {}, title, time.el, tags, tools, fullScreenButton(screen)), draw };
}
