/** Follows how a phone's connection is doing, and finds out why one keeps failing. */

import type { Messages } from "../messages";
import { chosenLanguage } from "./memory";

/** A phone that wakes is connected again within this time, and need not be told. */
const UNNOTICED_MS = 800;
/** How long to keep trying before giving advice: at first, and once the link has worked. */
const FIRST_PATIENCE_MS = 6000;
const LATER_PATIENCE_MS = 20_000;
const FETCH_MS = 3000;

/** "blocked" means that the server answers plain requests, but no WebSocket gets through. */
export type Health = "up" | "down" | "lost" | "blocked" | "unreachable";

async function fetchWords(): Promise<Messages | null> {
  const language = encodeURIComponent(chosenLanguage() || navigator.language);
  const request = new AbortController();
  setTimeout(() => request.abort(), FETCH_MS);
  try {
    return await (await fetch(`words?language=${language}`, { signal: request.signal })).json();
  } catch {
    return null;
  }
}

export class LinkHealth {
  state: Health = "down";
  private patience = FIRST_PATIENCE_MS;
  private timer: number | undefined;

  constructor(
    private readonly onChange: () => void,
    private readonly onWords: (words: Messages) => void,
  ) {
    document.addEventListener("visibilitychange", () => {
      if (this.state !== "up") this.startOver();
    });
    this.startOver();
  }

  up(): void {
    clearTimeout(this.timer);
    this.state = "up";
    this.patience = LATER_PATIENCE_MS;
  }

  down(): void {
    if (this.state === "up") this.startOver();
  }

  private startOver(): void {
    clearTimeout(this.timer);
    this.state = "down";
    if (document.hidden) return;
    this.timer = setTimeout(() => {
      this.become("lost");
      this.timer = setTimeout(() => this.diagnose(), this.patience);
    }, UNNOTICED_MS);
  }

  private async diagnose(): Promise<void> {
    const { timer } = this;
    const words = await fetchWords();
    if (this.state !== "lost" || timer !== this.timer) return;
    if (words) this.onWords(words);
    this.become(words ? "blocked" : "unreachable");
  }

  private become(state: Health): void {
    this.state = state;
    this.onChange();
  }
}
