/** What the table needs of the page that it is shown in, such as a notebook. */

import type { Envelope, Intent, Reply, Settings, Snapshot, Traits } from "../../protocol";

export type Message = Intent & Envelope;
export type Changeable = Settings & Pick<Traits, "language">;

/** Why the game cannot go on, and what to do about it. */
export interface Trouble {
  text: string;
  /** Whether it may pass, so that trying again makes sense. */
  canRetry: boolean;
}

export interface Host {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  change<Name extends keyof Changeable>(name: Name, value: Changeable[Name]): void;
  send: (message: Message, buffers?: ArrayBuffer[]) => void;
  onChange(name: keyof Traits, listener: () => void): void;
  onReply(listener: (reply: Reply) => void): void;
  /** Why the game cannot go on, if it cannot. `isSilent`: a message has long gone unanswered. */
  trouble(state: Snapshot, isSilent: boolean): Trouble | null;
  /** Set where a server moves the bots and grades a review, without being asked. */
  isServed?: true;
  /** Hands the keyboard back, in a page that has keys of its own. */
  leave?(): void;
  /** Aborts when the table leaves the page. */
  signal: AbortSignal;
}
