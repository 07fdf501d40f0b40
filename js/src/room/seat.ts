/** A player's table, under a bar that says whose turn it is and how long is left. */

import { Alarm } from "../common/alarm";
import { _, N_ } from "../common/text";
import type { Snapshot } from "../protocol";
import { help } from "../table/dialogs/help";
import { shortcut } from "../table/keyboard";
import type { Table } from "../table/state/table";
import { tool } from "../table/toolbar";
import { icon, languageMenu } from "../ui/controls";
import { button, h, set, write } from "../ui/dom";
import { watchVisibility } from "../ui/focus";
import type { Part } from "../ui/part";
import type { PhoneFrame, PhoneTable, Screen } from "./protocol";
import { type Served, ServedTable } from "./served-table";
import { winsText } from "./wins";

const TICK_MS = 200;
const HURRY_SECONDS = 3;
/** Deadlines that are closer than this belong to one decision, and differ only by delay. */
const SAME_DEADLINE_MS = 700;
const REFUSAL_MS = 4000;
/** The delay of each seek, which keeps a drag on the timeline under the room's limit on frames. */
const SEEK_MS = 60;
const BUZZ_MS = 60;

export type Seated = Screen & { table: PhoneTable };

/** What a seat needs of the phone's page. */
export interface Page {
  send(frame: PhoneFrame): void;
  seeCoach(isSeen: boolean): void;
  chooseLanguage(code: string): void;
}

/** The clock of the seconds left. It counts down by itself from what the room last said. */
function timeLeft(signal: AbortSignal): { el: HTMLElement; set(seconds: number | null): void } {
  const el = h("span.clock", { role: "timer", "aria-label": _("Seconds left") });
  let deadline = 0;
  let whole = 1;
  function tick(): void {
    const left = Math.max(deadline - performance.now(), 0) / 1000;
    write(el, String(Math.ceil(left)));
    set(el, {
      "--digits": el.textContent.length,
      "--left": left / whole,
      "data-hurry": left <= HURRY_SECONDS,
    });
  }
  const timer = setInterval(() => {
    if (!el.hidden) tick();
  }, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return {
    el,
    set(seconds) {
      el.hidden = seconds === null;
      if (seconds === null) return;
      const end = performance.now() + seconds * 1000;
      if (Math.abs(end - deadline) > SAME_DEADLINE_MS) whole = Math.max(seconds, 1);
      deadline = end;
      tick();
    },
  };
}

/** The button that opens the side panel over the felt, on a narrow screen. */
function panelButton(table: Table): Part {
  let hadReview = false;
  const label = h("span.label");
  const toggle = (): void => table.update({ isPanelOpen: !table.isPanelOpen });
  const el = button([icon("log"), label], toggle, { class: "button quiet tool opener" });
  function draw({ review, coach }: Snapshot): void {
    // The panel opens with a review, and closes with it.
    const hasReview = review !== null;
    if (hasReview !== hadReview) table.isPanelOpen = hasReview;
    hadReview = hasReview;
    const inPlay = coach ? _("Coach") : _("Log");
    write(label, hasReview ? _("Review") : inPlay);
    set(el, { "aria-expanded": table.isPanelOpen });
  }
  return { el, draw };
}

function statusOf(table: Table, state: Snapshot): string {
  const { suspense, isPanelOpen } = table;
  if (suspense) return _("Truth or bluff?");
  if (state.result) return _("Wait for the next round");
  // The open panel covers the claim.
  return isPanelOpen && state.claim?.open ? state.headline : state.status;
}

function turnBar(table: Table, clock: HTMLElement, who: HTMLElement): Part {
  const status = h("strong");
  const panel = panelButton(table);
  const hint = tool("hint", _("Hint"), () => table.hint(), shortcut("H"));
  const rules = tool("help", _("Rules"), () => table.show("help"), {
    "aria-haspopup": "dialog",
    "aria-label": _("How to play"),
    ...shortcut("?"),
  });
  const el = h("div.turn-bar", {}, clock, h("p", {}, status, who), hint, panel.el, rules);
  const fading = new Alarm(table.host.signal);
  let wasToPlay = false;

  function draw(state: Snapshot): void {
    const isAsked = Boolean(state.turn || state.guess?.asking);
    const isToPlay = isAsked && Boolean(state.turn?.play);
    if (isToPlay && !wasToPlay && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(BUZZ_MS);
    }
    wasToPlay = isToPlay;
    panel.draw(state);
    write(status, statusOf(table, state));
    set(el, { "data-asked": isAsked, "data-panel-open": table.isPanelOpen });
    set(hint, { hidden: !table.setting("coach") || state.finished, disabled: !state.can.hint });
    // The game does not wait for a refusal to be dismissed.
    if (!fading.rekey(table.refusal) || !table.refusal) return;
    fading.after(REFUSAL_MS, () => table.update({ refusal: null }));
  }
  return { el, draw };
}

function rulesAndLanguage(table: Table, onChoose: (code: string) => void): Part {
  const { el, draw } = help(table);
  return { el: h("div.setup", {}, el, h("div.foot", {}, languageMenu(onChoose))), draw };
}

/** The state and the settings for a phone's table. */
function traits({ table: { settings, state }, paused }: Seated): Served {
  // Nobody has time to look back while the others wait.
  const timeline = state.finished ? state.timeline : null;
  // Everyone answers a claim at once, so no other seat is pointed at.
  const own = state.turn || state.guess?.asking ? state.seat : null;
  const shown = { ...state, timeline, actor: state.phase === "doubt" ? own : state.actor };
  return { ...settings, paused, state: shown };
}

export class Seat {
  readonly el: HTMLElement;
  readonly served: ServedTable;
  private readonly who = h("small.one-line");
  private readonly clock;

  constructor(
    private screen: Seated,
    { send, seeCoach, chooseLanguage }: Page,
    signal: AbortSignal,
  ) {
    const { key } = screen.table;
    this.clock = timeLeft(signal);
    this.served = new ServedTable(
      traits(screen),
      (message) => {
        const frame = { type: "table", key, message } as const;
        if (message.type === "seek") setTimeout(() => send(frame), SEEK_MS);
        else send(frame);
      },
      signal,
      (table) => turnBar(table, this.clock.el, this.who),
      { help: [N_("How to play"), (table) => rulesAndLanguage(table, chooseLanguage)] },
    );
    this.el = this.served.el;
    this.describe(screen);
    const coach = this.el.shadowRoot?.querySelector('[aria-labelledby="tab-coach"]');
    if (coach) watchVisibility(coach, signal, seeCoach);
  }

  draw(screen: Seated): void {
    if (screen === this.screen) return;
    this.screen = screen;
    this.describe(screen);
    this.served.show(traits(screen));
  }

  private describe({ name, wins, paused, table: { number, state } }: Seated): void {
    const facts = [number && _("Table {number}", { number }), wins > 0 && winsText(wins), name];
    write(this.who, facts.filter(Boolean).join(" · "));
    this.clock.set(paused ? null : state.seconds_left);
  }
}
