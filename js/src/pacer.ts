/** Everything that happens by itself. The browser keeps the time, so the kernel needs no timer. */

import { withWholeNames } from "./name-tag";
import type { Intent, Snapshot } from "./protocol";
import type { Table } from "./table";

const RETRY_MS = 1000;
const RISK_DELAY_MS = 150;
/** A replay that took no time would show nothing. */
const QUICKEST_REPLAY_S = 0.1;
const BEATS_FOR_A_VERDICT = 2.5;

/** Runs one job for each key; a new key, or none, calls the last job off. */
class Alarm {
  private key: string | null = null;
  private timer: number | undefined;

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** Says whether the key is a new one. */
  rekey(data: unknown): boolean {
    const key = data ? JSON.stringify(data) : null;
    if (key === this.key) return false;
    this.key = key;
    clearTimeout(this.timer);
    return true;
  }

  after(milliseconds: number, job: (stillWanted: () => boolean) => void): void {
    const { key } = this;
    this.timer = setTimeout(
      () => job(() => key === this.key && !this.signal.aborted),
      milliseconds,
    );
  }
}

const isBusy = (table: Table): boolean => Boolean(table.dialog || table.suspense);

/** A view that is being read holds up the widget's other views too. */
export function pacer(table: Table): (state: Snapshot) => void {
  const { views } = table;
  const alarm = (): Alarm => new Alarm(table.signal);
  const [bots, replay, countdown, grading, risk] = [alarm(), alarm(), alarm(), alarm(), alarm()];
  const running = (): boolean => !table.setting("paused") && !isBusy(table);

  /** Sends the intent after a wait, and again if it was dropped while it is still wanted. */
  function insist(
    on: Alarm,
    milliseconds: number,
    intent: Intent,
    held = (): boolean => false,
  ): void {
    on.after(milliseconds, async (stillWanted) => {
      const reply = held() ? null : await table.act(intent);
      if (stillWanted() && !reply?.error) insist(on, RETRY_MS, intent, held);
    });
  }

  /** Moves on from the position after so many seconds; null calls that off. */
  function moveOn(on: Alarm, seconds: number | null, intent: Intent, held?: () => boolean): void {
    if (on.rekey(seconds !== null && [table.state.position, seconds]) && seconds !== null) {
      insist(on, seconds * 1000, intent, held);
    }
  }

  function stepBots({ step }: Snapshot): void {
    const seconds = step && running() ? step.beats * table.setting("pace") : null;
    moveOn(bots, seconds, { type: "step" }, () => [...views].some(isBusy));
  }

  function roll({ reveal }: Snapshot): void {
    const beats = reveal?.fresh ? BEATS_FOR_A_VERDICT : 1;
    const seconds = beats * Math.max(table.setting("pace"), QUICKEST_REPLAY_S);
    moveOn(replay, table.rolling && !isBusy(table) ? seconds : null, { type: "skip", by: 1 });
  }

  function tick(left: number): void {
    table.secondsLeft = Math.ceil(left);
    const step = left - Math.ceil(left) + 1;
    countdown.after(step * 1000, () => {
      if (left > 1) tick(left - step);
      else if ([...views].some((view) => isBusy(view) || view.reading || view.ticked.size))
        tick(table.setting("countdown"));
      else table.act({ type: "believe" });
      table.redraw();
    });
  }

  function countDown({ position, turn, hint, can }: Snapshot): void {
    const seconds = table.setting("countdown");
    const isDeciding = table.reading || hint || can.veil || table.ticked.size > 0;
    const runs = turn?.doubt?.countdown && seconds > 0 && running() && !isDeciding;
    if (!countdown.rekey(runs && [position, seconds])) return;
    table.secondsLeft = null;
    if (runs) tick(seconds);
  }

  function grade({ review }: Snapshot): void {
    const more = review && review.done < review.total;
    if (grading.rekey(more && [review.done]) && more) insist(grading, 0, { type: "grade" });
  }

  function weighRisk({ position, coach, seats }: Snapshot): void {
    const choice = coach && table.choice;
    if (!risk.rekey(choice && [position, choice])) return;
    table.risk = null;
    if (!choice) return;
    risk.after(RISK_DELAY_MS, async (stillWanted) => {
      const reply = await table.ask({ type: "risk", ...choice });
      if (stillWanted()) table.risk = withWholeNames(reply.risk ?? null, seats);
      table.redraw();
    });
  }

  return (state) => {
    for (const job of [stepBots, roll, countDown, grade, weighRisk]) job(state);
  };
}
