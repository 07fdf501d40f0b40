/** A timer whose job is cancelled when its key, the data that it was set for, changes. */

export class Alarm {
  private key: string | null = null;
  private timer: number | undefined;

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** Sets the key, and returns whether it changed. A change cancels the waiting job. */
  rekey(data: unknown): boolean {
    const key = data ? JSON.stringify(data) : null;
    if (key === this.key) return false;
    this.key = key;
    clearTimeout(this.timer);
    return true;
  }

  /** Runs the job after a wait. A job that awaits something can then ask if it is still wanted. */
  after(milliseconds: number, job: (stillWanted: () => boolean) => void): void {
    const { key } = this;
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => job(() => key === this.key && !this.signal.aborted),
      milliseconds,
    );
  }
}
