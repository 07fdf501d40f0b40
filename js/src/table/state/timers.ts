/** Asks for what needs no press: bots' moves, a replay, a review's grades, a play's risk. */

import { Alarm } from "../../common/alarm";
import type { Intent, Snapshot } from "../../protocol";
import { withWholeNames } from "../../ui/name-tag";
import type { Table } from "./table";

const RETRY_MS = 1000;
const RISK_DELAY_MS = 150;
/** The least time for a move of a replay, which at the Instant speed would show nothing. */
const QUICKEST_REPLAY_S = 0.1;
const BEATS_FOR_A_VERDICT = 2.5;

/** Returns the function that sets the timers for a snapshot. So a kernel needs no timer. */
export function timers(table: Table): (state: Snapshot) => void {
  const alarm = (): Alarm => new Alarm(table.host.signal);
  const bots = alarm();
  const replay = alarm();
  const grading = alarm();
  const risk = alarm();

  /** Sends the intent after a wait, and again if it was dropped while it is still wanted. */
  function insist(on: Alarm, milliseconds: number, intent: Intent, held?: () => boolean): void {
    on.after(milliseconds, async (stillWanted) => {
      const reply = held?.() ? null : await table.act(intent);
      if (stillWanted() && !reply?.error) insist(on, RETRY_MS, intent, held);
    });
  }

  /** Sends the intent after so many seconds in this position. Null cancels it. */
  function moveOn(on: Alarm, seconds: number | null, intent: Intent, held?: () => boolean): void {
    if (seconds === null) on.rekey(null);
    else if (on.rekey([table.state.position, seconds])) insist(on, seconds * 1000, intent, held);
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
    const needsMore = review && review.done < review.total && !table.host.isServed;
    if (!needsMore) grading.rekey(null);
    else if (grading.rekey([review.done])) insist(grading, 0, { type: "grade" });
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
