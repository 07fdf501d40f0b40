/** The short pause after time has run out on a claim. It keeps a late answer off the next claim. */

import { Alarm } from "../../common/alarm";
import type { Host } from "./host";

/** Long enough to notice that the table has changed, and to stop a finger on its way. */
const REACTION_MS = 1500;

/**
 * The pause has two steps. The bots wait a moment, and then the player's next decision is on
 * screen for a moment before it can be made. An answer meanwhile was meant for the old claim.
 */
export class TimeUp {
  holdsBots: boolean;
  wasAnswered = false;
  private readonly alarm: Alarm;

  constructor(
    host: Host,
    private readonly onChange: () => void,
    private readonly onEnd: () => void,
  ) {
    this.alarm = new Alarm(host.signal);
    // A room's bots wait for nobody.
    this.holdsBots = !host.isServed;
    if (!this.holdsBots) return;
    this.alarm.after(REACTION_MS, () => {
      this.holdsBots = false;
      onChange();
    });
  }

  /** Starts the second step once the player is asked something new. */
  follow(isAsked: boolean): void {
    if (this.holdsBots) return;
    if (this.alarm.rekey(isAsked) && isAsked) this.alarm.after(REACTION_MS, this.onEnd);
  }

  /** Turns a late answer down, and starts the second step again so that the player can read why. */
  refuse(): void {
    this.wasAnswered = true;
    if (!this.holdsBots) this.alarm.rekey(null);
    this.onChange();
  }
}
