/** The countdown that believes a claim for a player who does not answer it. */

import { Alarm } from "../../common/alarm";
import type { Snapshot } from "../../protocol";
import type { Host } from "./host";

/** What a countdown needs of the view of the table that it runs in. */
interface View {
  host: Host;
  /** Every view of this game in the page, this one included. */
  views: View[];
  isDeciding: boolean;
  redraw(): void;
  believeForPlayer(): void;
}

export class Countdown {
  /** Whole seconds, or null while it does not run. */
  secondsLeft: number | null = null;
  private areButtonsInView = true;
  private readonly alarm: Alarm;

  constructor(private readonly view: View) {
    const { signal } = view.host;
    this.alarm = new Alarm(signal);
    document.addEventListener("visibilitychange", () => view.redraw(), { signal });
  }

  /** Starts or stops the countdown. It runs only while the player could answer at once. */
  follow({ position, turn, hint, hand, can }: Snapshot): void {
    const { host, isDeciding } = this.view;
    const seconds = host.get("countdown");
    const canAnswer = this.areButtonsInView && !document.hidden && hand !== null;
    const isHeld = host.get("paused") || isDeciding || hint || can.veil;
    const runs = turn?.doubt?.countdown && seconds > 0 && canAnswer && !isHeld;
    if (!this.alarm.rekey(runs && [position, seconds])) return;
    this.secondsLeft = null;
    if (runs) this.tick(seconds);
  }

  /** Records whether Doubt and Believe are in view. The countdown waits while they are not. */
  seeButtons(areInView: boolean): void {
    if (areInView === this.areButtonsInView) return;
    this.areButtonsInView = areInView;
    this.view.redraw();
  }

  /** Starts a running countdown again, for a player who is busy, as with counting their cards. */
  restart(): void {
    const before = this.secondsLeft;
    if (before === null) return;
    this.tick(this.view.host.get("countdown"));
    if (before !== this.secondsLeft) this.view.redraw();
  }

  /** Shows `left` seconds, rounded up, and waits until that figure changes. */
  private tick(left: number): void {
    const { view } = this;
    this.secondsLeft = Math.ceil(left);
    const next = this.secondsLeft - 1;
    this.alarm.after((left - next) * 1000, () => {
      if (next > 0) this.tick(next);
      else if (view.views.some((other) => other.isDeciding)) this.tick(view.host.get("countdown"));
      else view.believeForPlayer();
      for (const other of view.views) other.redraw();
    });
  }
}
