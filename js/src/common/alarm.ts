/** A timer with one job for each key. A new key, or none, calls the last job off. */

export class Alarm {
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
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => job(() => key === this.key && !this.signal.aborted),
      milliseconds,
    );
  }
}
