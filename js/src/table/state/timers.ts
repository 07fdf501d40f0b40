/** What happens by itself: bots' moves, a running replay, the review's grading, a play's risk. */

import { Alarm } from "../../common/alarm";
import type { Intent, Snapshot } from "../../protocol";
import { withWholeNames } from "../../ui/name-tag";
import type { Table } from "./table";

const RETRY_MS = 1000;
const RISK_DELAY_MS = 150;
/** A replay that took no time would show nothing. */
const QUICKEST_REPLAY_S = 0.1;
const BEATS_FOR_A_VERDICT = 2.5;

/** The browser keeps the time, so that a kernel needs no timer. */
export function timers(table: Table): (state: Snapshot) => void {
  const alarm = (): Alarm => new Alarm(table.host.signal);
  const [bots, replay, grading, risk] = [alarm(), alarm(), alarm(), alarm()];

  /** Sends the intent after a wait, and again if it was dropped while it is still wanted. */
  function insist(on: Alarm, milliseconds: number, intent: Intent, held?: () => boolean): void {
    on.after(milliseconds, async (stillWanted) => {
      const reply = held?.() ? null : await table.act(intent);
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
    const waits = table.setting("paused") || table.isCovered || table.timeUp?.holdsBots;
    const seconds = step && !waits ? step.beats * table.setting("pace") : null;
    moveOn(bots, seconds, { type: "step" }, () => table.views.some((view) => view.isCovered));
  }

  function runReplay({ reveal }: Snapshot): void {
    const beats = reveal?.fresh ? BEATS_FOR_A_VERDICT : 1;
    const seconds = beats * Math.max(table.setting("pace"), QUICKEST_REPLAY_S);
    moveOn(replay, table.runsReplay && !table.isCovered ? seconds : null, { type: "skip", by: 1 });
  }

  function grade({ review }: Snapshot): void {
    const more = review && review.done < review.total && !table.host.isServed;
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
    for (const job of [stepBots, runReplay, grade, weighRisk]) job(state);
  };
}
