/** Times a doubt's short scene, and holds its outcome back until the cards have turned. */

import type { Reveal, Snapshot } from "../../protocol";

/** Each stage, and its seconds at a pace of one second a move. */
const STAGES = [
  ["question", 0.9],
  ["flip", 0.7],
  ["verdict", 1.1],
  ["slide", 0.6],
] as const;
const SLOWEST = 1.6;

export type Stage = (typeof STAGES)[number][0];

/** How much longer than usual a movement takes at this pace. */
export const tempo = (pace: number): number => Math.min(pace, SLOWEST);

/** The snapshot without anything that a player could act on. */
export const withNothingToDecide = (state: Snapshot): Snapshot => ({
  ...state,
  turn: null,
  guess: state.guess && { ...state.guess, asking: false },
  can: { ...state.can, hint: false, unveil: [] },
});

/** One doubt's scene, which goes through its stages by itself. */
export class Suspense {
  stage: Stage = "question";
  private timer: number | undefined;

  constructor(
    readonly reveal: Reveal,
    private readonly before: Snapshot,
    private readonly pace: number,
    private readonly onStage: () => void,
    private readonly onEnd: () => void,
  ) {
    this.hold(0);
  }

  /** The reveal to act out on the way from one snapshot to the next, if there is one. */
  static between(before: Snapshot, after: Snapshot): Reveal | null {
    const { reveal } = after;
    const isNew = before.scene === after.scene && reveal?.fresh && reveal.id !== before.reveal?.id;
    return isNew ? reveal : null;
  }

  /** The table as it stood when the doubt was called, with nothing to decide. */
  backdrop(after: Snapshot): Snapshot {
    // X-ray may have been turned off since, and its cards must go with it.
    const base = this.before.xray === after.xray ? this.before : after;
    const idle = { step: null, actor: null, hint: null, intro: null, curtain: null, status: "" };
    // With several humans, everyone looks up for a reveal: a hand goes, and all that tells of it.
    const veil = !after.hand && { hand: null, coach: after.coach, guess: after.guess };
    return withNothingToDecide({ ...base, ...idle, ...veil });
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  /** Stays in a stage for its time, and then goes on to the next. */
  private hold(index: number): void {
    const seconds = STAGES[index]?.[1] ?? 0;
    const nextStage = STAGES[index + 1]?.[0];
    const advance = (): void => {
      if (!nextStage) {
        this.onEnd();
        return;
      }
      this.stage = nextStage;
      this.hold(index + 1);
      this.onStage();
    };
    this.timer = setTimeout(advance, seconds * tempo(this.pace) * 1000);
  }
}
