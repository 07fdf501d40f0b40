/** Puts the table's parts together, and redraws them all whenever anything changes. */

import { _, spoken } from "../common/text";
import type { Snapshot } from "../protocol";
import css from "../styles/index.css";
import { h, inShadow, set } from "../ui/dom";
import { guardDoublePresses } from "../ui/double-press";
import { followPlayer, keepingFocus } from "../ui/focus";
import type { Part } from "../ui/part";
import { ignoreStrayClicks } from "../ui/pointer";
import { announcer } from "./announcer";
import { banners } from "./banners";
import { type Dialogs, dialogs } from "./dialogs/dialogs";
import { felt } from "./felt/felt";
import { keyboard } from "./keyboard";
import { side } from "./side/side";
import { tempo } from "./state/reveal-timing";
import type { Table } from "./state/table";
import { timers } from "./state/timers";
import { timeline } from "./timeline";

/** What the table is waiting for, in a word, for styles and for scripts that drive it. */
function waitingFor(table: Table, state: Snapshot): string {
  if (table.suspense) return "reveal";
  if (table.unanswered.some((type) => type !== "risk")) return "kernel";
  if (table.timeUp) return "late";
  if (state.failure) return "error";
  if (state.timeline?.replaying) return "replay";
  if (state.result) return "over";
  if (state.intro?.waiting) return "start";
  if (state.curtain) return "curtain";
  if (state.guess?.asking) return "guess";
  if (state.turn) return state.turn.doubt ? "doubt" : "play";
  return table.setting("paused") ? "paused" : "bots";
}

/**
 * Returns a test of whether the game on screen has had a timeline since before it ended, as a
 * resumed one has. A narrow table is taller then, and must not shrink as the game ends.
 */
function watchEarlyTimeline(): (state: Snapshot) => boolean {
  let last: Snapshot | null = null;
  return (state) => {
    const { timeline, scene, finished } = state;
    const isSameGame = scene === last?.scene || timeline?.moves === last?.timeline?.moves;
    last = timeline && (!finished || isSameGame) ? state : null;
    return last !== null;
  };
}

/** Builds the table in `container`, and returns its root. `top` and `more` are the host's own. */
export function mount(
  table: Table,
  container: HTMLElement,
  top: Part,
  more: Dialogs = {},
): HTMLElement {
  const root = h("div.doubt-table", { role: "group", "aria-label": _("Card table"), tabindex: -1 });
  const cloth = felt(table);
  const panel = side(table);
  const history = timeline(table);
  const keys = keyboard(table, root);
  const alerts = banners(table);
  const modal = dialogs(table, root, more);
  const voice = announcer(table);
  const page = h("div.page", {}, top.el, cloth.el, history.el, panel.el, keys.el, alerts.el);
  const setTimers = timers(table);
  root.append(page, modal.el, voice.el);
  root.lang = spoken().language;
  inShadow(container, css, root);
  table.guardPress = guardDoublePresses(root);
  ignoreStrayClicks(root);
  followPlayer(root, table.host.signal);
  // Whoever presses keys, or moves along their hand, is still deciding.
  const restart = (): void => {
    for (const view of table.views) view.countdown.restart();
  };
  root.addEventListener("keydown", restart, { capture: true });
  for (const type of ["pointermove", "pointerdown", "scroll"]) {
    root.querySelector(".hand")?.addEventListener(type, restart, { capture: true });
  }
  const hasEarlyTimeline = watchEarlyTimeline();

  table.onAsk = () => set(root, { "data-waiting": waitingFor(table, table.state) });
  table.onChange = () =>
    keepingFocus(root, () => {
      const { state } = table;
      panel.follow(state);
      setTimers(state);
      table.countdown.follow(state);
      // A room's game does not wait for a dialog, so it can be played beside one.
      set(page, { inert: table.dialog !== null && !table.host.isServed });
      set(root, {
        "--tempo": tempo(table.setting("pace")),
        "data-position": state.position,
        "data-phase": state.phase,
        "data-waiting": waitingFor(table, state),
        "data-guided": state.guide !== null,
        "data-xray": state.xray,
        "data-compact": state.timeline !== null && state.finished,
        "data-early-timeline": hasEarlyTimeline(state),
      });
      for (const part of [top, history, panel, keys, cloth, alerts, modal, voice]) part.draw(state);
    });
  table.redraw();
  return root;
}
