/** A WebSocket to the room that notices when it has died, and connects again. */

import { N_ } from "../common/text";

export const LOST = N_("No connection to the room. Trying again…");

const BEAT_MS = 3000;
/** How long to wait for an answer. It is longer than the room takes over a wrong code. */
const PATIENCE_MS = 7000;
/** The shorter wait after waking, when a phone has often lost its socket without being told. */
const WAKING_PATIENCE_MS = 1500;
const FIRST_RETRY_MS = 200;
const SLOWEST_RETRY_MS = 3000;

interface Listener<Incoming> {
  onOpen?(): void;
  onFrame(frame: Incoming): void;
  onLost(): void;
  /** Set for a player's page, which the room must not count as there while nobody sees it. */
  closesWhenHidden?: true;
}

export class Socket<Incoming, Outgoing> {
  private socket: WebSocket | null = null;
  private isWanted = false;
  private failures = 0;
  /** The timer of an awaited answer, or of the next attempt to connect. */
  private timer: number | undefined;

  constructor(
    private readonly listener: Listener<Incoming>,
    private readonly path = "socket",
  ) {
    setInterval(() => {
      if (this.timer === undefined) this.check(PATIENCE_MS);
    }, BEAT_MS);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && this.isWanted && listener.closesWhenHidden) this.retry();
      else this.check(WAKING_PATIENCE_MS);
    });
    addEventListener("online", () => this.check(WAKING_PATIENCE_MS));
  }

  open(): void {
    this.close();
    this.isWanted = true;
    // The newest connection has the seat, so a tab that nobody looks at must not make one.
    if (document.hidden) return;
    const url = new URL(this.path, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.socket = socket;
    socket.onopen = () => this.listener.onOpen?.();
    socket.onclose = () => this.retry();
    socket.onmessage = ({ data }) => {
      this.failures = 0;
      this.cancelTimer();
      this.listener.onFrame(JSON.parse(data));
    };
    this.after(PATIENCE_MS, () => this.retry());
  }

  close(): void {
    const { socket } = this;
    if (socket) {
      socket.onopen = null;
      socket.onclose = null;
      socket.onmessage = null;
      socket.close();
    }
    this.socket = null;
    this.isWanted = false;
    this.cancelTimer();
  }

  /** Sends a frame if connected, and returns whether it did. Sent later, it might mislead. */
  send(frame: Outgoing | { type: "ping" }): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(frame));
    return true;
  }

  /** Pings the room, and connects again unless it answers in time. */
  private check(patience: number): void {
    if (!this.isWanted || document.hidden) return;
    if (this.send({ type: "ping" })) this.after(patience, () => this.retry());
    else this.open();
  }

  private retry(): void {
    this.close();
    this.isWanted = true;
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, SLOWEST_RETRY_MS);
    // At random, so that a whole class does not come back in the same instant.
    this.after(wait * (0.5 + Math.random() / 2), () => this.open());
    this.listener.onLost();
  }

  private after(milliseconds: number, job: () => void): void {
    this.cancelTimer();
    this.timer = setTimeout(job, milliseconds);
  }

  private cancelTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
