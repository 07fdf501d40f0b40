/** Sends intents to the kernel, matches its replies, and notices when it falls silent. */

import type { Host } from "./host";
import type { Intent, Reply } from "./protocol";

const PATIENCE_MS = 4000;

interface Request {
  intent: Intent;
  position: number;
  resolve(reply: Reply): void;
}

export class Requests {
  /** An intent has gone unanswered for too long. */
  silent = false;
  private readonly waiting = new Map<string, Request>();
  private readonly prefix = Math.random().toString(36).slice(2);
  private sent = 0;
  private timer: number | undefined;

  constructor(
    private readonly host: Host,
    private readonly onSilence: () => void,
  ) {
    host.onReply((reply) => this.receive(reply));
    host.signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  send(intent: Intent, position: number, buffers?: ArrayBuffer[]): Promise<Reply> {
    const id = `${this.prefix}-${this.sent++}`;
    return new Promise((resolve) => {
      this.waiting.set(id, { intent, position, resolve });
      if (this.waiting.size === 1) this.expectReply();
      try {
        this.host.send({ ...intent, position, id }, buffers);
      } catch {
        // A closed channel throws in some hosts and is mute in others; both end in silence.
      }
    });
  }

  /** The unanswered intents that were made in this position. */
  unanswered(position: number): Intent[] {
    return [...this.waiting.values()]
      .filter((request) => request.position === position)
      .map((request) => request.intent);
  }

  /** The connection is lost, and with it every reply. */
  abandon(): void {
    const last = [...this.waiting.keys()].at(-1);
    if (last) this.receive({ id: last, stale: true });
  }

  private receive(reply: Reply): void {
    if (!this.waiting.has(reply.id)) return;
    // Replies come in order, so any earlier request was lost on the way.
    for (const [id, request] of this.waiting) {
      this.waiting.delete(id);
      request.resolve(id === reply.id ? reply : { id, stale: true });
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
