/** What the table needs of the page that it is shown in, such as a notebook. */

import type { Message, Reply, Settings, Snapshot, Traits } from "./protocol";

export interface Host {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  change<Name extends keyof Settings>(name: Name, value: Settings[Name]): void;
  send(message: Message, buffers?: ArrayBuffer[]): void;
  onChange(name: keyof Traits, listener: () => void): void;
  onReply(listener: (reply: Reply) => void): void;
  /** Why messages may be going unanswered, and what to do about it. */
  explainSilence(state: Snapshot): string;
  /** Hands the keyboard back, in a page that has keys of its own. */
  leave?(): void;
  /** Ends when the table leaves the page. */
  signal: AbortSignal;
}
