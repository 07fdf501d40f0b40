/** Believes for a player who lets a claim go by, and keeps a late answer off the next claim. */

import { Alarm } from "./alarm";
import type { Snapshot } from "./protocol";
import type { Table } from "./table";

/** Long enough to notice that the table has changed, and to stop a finger on its way. */
const REACTION_MS = 1500;

export class Countdown {
  /** Whole seconds, or null while it does not run. */
  secondsLeft: number | null = null;
  private areButtonsInView = true;
  private readonly alarm: Alarm;

  constructor(private readonly table: Table) {
    const { signal } = table.host;
    this.alarm = new Alarm(signal);
    document.addEventListener("visibilitychange", () => table.redraw(), { signal });
  }

  follow({ position, turn, hint, hand, can }: Snapshot): void {
    const { table } = this;
    const seconds = table.setting("countdown");
    const canAnswer = this.areButtonsInView && !document.hidden && hand !== null;
    const isHeld = table.setting("paused") || table.isDeciding || hint || can.veil;
    const runs = turn?.doubt?.countdown && seconds > 0 && canAnswer && !isHeld;
    if (!this.alarm.rekey(runs && [position, seconds])) return;
    this.secondsLeft = null;
    if (runs) this.tick(seconds);
  }

  seeButtons(areInView: boolean): void {
    if (areInView === this.areButtonsInView) return;
    this.areButtonsInView = areInView;
    this.table.redraw();
  }

  /** The player is doing something, such as counting along their hand. */
  restart(): void {
    const before = this.secondsLeft;
    if (before === null) return;
    this.tick(this.table.setting("countdown"));
    if (before !== this.secondsLeft) this.table.redraw();
  }

  private tick(left: number): void {
    const { table } = this;
    this.secondsLeft = Math.ceil(left);
    const step = left - Math.ceil(left) + 1;
    this.alarm.after(step * 1000, () => {
      if (left > 1) this.tick(left - step);
      else if (table.views.some((view) => view.isDeciding)) this.tick(table.setting("countdown"));
      else {
        table.answer("believe");
        for (const view of table.views) view.timeUp = new TimeUp(view);
      }
      for (const view of table.views) view.redraw();
    });
  }
}

/**
 * What follows a countdown's end. The bots wait a moment, and the player's next decision is on
 * screen for a moment before it can be made. An answer meanwhile was meant for the old claim.
 */
export class TimeUp {
  holdsBots: boolean;
  wasAnswered = false;
  private readonly alarm: Alarm;

  constructor(private readonly table: Table) {
    this.alarm = new Alarm(table.host.signal);
    // A room's bots wait for nobody.
    this.holdsBots = !table.host.isServed;
    if (!this.holdsBots) return;
    this.alarm.after(REACTION_MS, () => {
      this.holdsBots = false;
      table.redraw();
    });
  }

  follow({ turn, guess, curtain }: Snapshot): void {
    const isAsked = !this.table.suspense && (turn || guess?.asking || curtain);
    if (!this.holdsBots && this.alarm.rekey(Boolean(isAsked)) && isAsked) this.endSoon();
  }

  /** Whoever answered too late gets another moment, to read that they did. */
  refuse(): void {
    this.wasAnswered = true;
    if (!this.holdsBots) this.alarm.rekey(null);
    this.table.redraw();
  }

  private endSoon(): void {
    this.alarm.after(REACTION_MS, () => {
      if (this.table.timeUp === this) this.table.timeUp = null;
      this.table.redraw();
    });
  }
}
