/** What passes between the page and its worker. doubt_widget/page/session.py is the other end. */

import type { Reply, Traits } from "../protocol";
import type { Changeable, Message } from "../table/state/host";

export interface PageTraits extends Traits {
  /** The query that deals the game on the table, if any does. */
  link: string | null;
  is_daily: boolean;
  /** The link, for as long as nobody has moved and so the game is not saved. Else empty. */
  unplayed: string;
}

export interface Visit {
  query: string;
  languages: string[];
  settings: Partial<Changeable>;
  /** The data folder: each file's text, by its path. */
  files: Record<string, string>;
  unplayed: string;
  is_new: boolean;
}

/** The addresses of two folders: the page's own code, and Pyodide. */
export interface Sources {
  app: string;
  pyodide: string;
}

export type Request =
  | Message
  | { type: "change"; name: keyof Changeable; value: unknown }
  | { type: "follow"; query: string };

export type ToWorker =
  | { kind: "start"; sources: Sources; visit: Visit }
  | { kind: "request"; request: Request; file?: ArrayBuffer };

export interface Update {
  traits: Partial<PageTraits>;
  /** Null for a file that has gone. */
  files: Record<string, string | null>;
  reply: Reply | null;
}

/** Why there is no table. play/loading.html has a sentence for each. */
export type Problem = "download" | "browser" | "start";

export type FromWorker =
  | { kind: "progress"; share: number }
  | { kind: "fetching"; isFetching: boolean }
  | { kind: "update"; update: Update }
  | { kind: "failed"; problem: Problem; detail: string };
