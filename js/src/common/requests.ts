/** Sends messages to the kernel or the room, matches the replies, and notices a silence. */

import type { Reply } from "../protocol";

const PATIENCE_MS = 4000;

export class Requests<Message> {
  /** Whether a message has gone unanswered for too long. */
  silent = false;
  private readonly waiting = new Map<string, [Message, resolve: (reply: Reply) => void]>();
  /** The start of this view's ids. Replies reach every view of a widget, so they must differ. */
  private readonly prefix = Math.random().toString(36).slice(2);
  private sent = 0;
  private timer: number | undefined;

  constructor(
    private readonly post: (message: Message & { id: string }, buffers?: ArrayBuffer[]) => void,
    private readonly onSilence: () => void,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** Sends a message, and resolves with its reply. */
  send(message: Message, buffers?: ArrayBuffer[]): Promise<Reply> {
    const id = `${this.prefix}-${this.sent++}`;
    return new Promise((resolve) => {
      this.waiting.set(id, [message, resolve]);
      if (this.waiting.size === 1) this.expectReply();
      try {
        this.post({ ...message, id }, buffers);
      } catch {
        // A closed channel throws in some hosts and is mute in others; both end in silence.
      }
    });
  }

  get unanswered(): Message[] {
    return [...this.waiting.values()].map(([message]) => message);
  }

  /** Resolves every waiting request as stale, for when the connection has been lost. */
  abandon(): void {
    const last = [...this.waiting.keys()].at(-1);
    if (last) this.receive({ id: last, stale: true });
  }

  receive(reply: Reply): void {
    if (!this.waiting.has(reply.id)) return;
    // Replies come in order, so any earlier request was lost on the way.
    for (const [id, [, resolve]] of this.waiting) {
      this.waiting.delete(id);
      resolve(id === reply.id ? reply : { id, stale: true });
      if (id === reply.id) break;
    }
    this.expectReply();
    this.setSilent(false);
  }

  private expectReply(): void {
    clearTimeout(this.timer);
    if (this.waiting.size) this.timer = setTimeout(() => this.setSilent(true), PATIENCE_MS);
  }

  private setSilent(silent: boolean): void {
    if (this.silent === silent) return;
    this.silent = silent;
    this.onSilence();
  }
}
