/** The page's end of its worker: the traits as they stand, and the way to ask for changes. */

import { _ } from "../common/text";
import type { Reply } from "../protocol";
import type { Changeable, Host, Trouble } from "../table/state/host";
import type { FromWorker, PageTraits, Problem, Request, Sources, ToWorker, Update } from "./frames";
import { keepFiles, keepSetting, keepUnplayed, markGuided, recall } from "./storage";

/** "start" comes with the first traits, and "news" with any change of `trouble` or `isStored`. */
type News = keyof PageTraits | "reply" | "progress" | "start" | "failed" | "news";

export class Connection {
  readonly traits = {} as PageTraits;
  /** The browser has taken every change to the games and the record. */
  isStored = true;
  private readonly worker: Worker;
  private readonly events = new EventTarget();
  private isFetching = false;
  private hasFailed = false;

  constructor(sources: Sources) {
    const visit = { query: location.search, languages: [...navigator.languages], ...recall() };
    this.worker = new Worker(`${sources.app}worker.js`, { type: "module" });
    this.worker.onmessage = ({ data }) => this.receive(data);
    // With no message, the worker's own script did not arrive.
    this.worker.onerror = ({ message }) => this.fail(message ? "start" : "download", message);
    this.post({ kind: "start", sources, visit });
  }

  on<Detail>(name: News, listener: (detail: Detail) => void, signal?: AbortSignal): void {
    this.events.addEventListener(name, (event) => listener((event as CustomEvent).detail), {
      signal,
    });
  }

  send(request: Request, file?: ArrayBuffer): void {
    this.post({ kind: "request", request, file });
  }

  /** What a table needs of the page, until `signal` ends. */
  host(signal: AbortSignal): Host {
    return {
      get: (name) => this.traits[name],
      change: (name, value) => this.change(name, value),
      send: (message, buffers) => this.send(message, buffers?.[0]),
      onChange: (name, listener) => this.on(name, listener, signal),
      onReply: (listener) => this.on<Reply>("reply", listener, signal),
      trouble: () => this.trouble(),
      signal,
    };
  }

  private trouble(): Trouble | null {
    const text = this.hasFailed
      ? _("The game has stopped. Load this page again to go on.")
      : this.isFetching && _("Getting the coach and the stronger opponents ready…");
    return text ? { text, canRetry: false } : null;
  }

  private change<Name extends keyof Changeable>(name: Name, value: Changeable[Name]): void {
    Object.assign(this.traits, { [name]: value });
    keepSetting(name, value);
    this.send({ type: "change", name, value });
    this.emit(name);
  }

  private post(frame: ToWorker): void {
    this.worker.postMessage(frame);
  }

  private emit(name: News, detail?: unknown): void {
    this.events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  private fail(problem: Problem, detail: string): void {
    console.error(detail);
    this.hasFailed = true;
    this.emit(this.traits.state ? "news" : "failed", problem);
  }

  private receive(frame: FromWorker): void {
    if (frame.kind === "update") this.take(frame.update);
    else if (frame.kind === "progress") this.emit("progress", frame.share);
    else if (frame.kind === "failed") this.fail(frame.problem, frame.detail);
    else {
      this.isFetching = frame.isFetching;
      this.emit("news");
    }
  }

  /** The files are stored before the move is drawn, so that no reload can lose what was seen. */
  private take({ traits, files, reply }: Update): void {
    const before = this.traits.state;
    this.isStored = keepFiles(files);
    Object.assign(this.traits, traits);
    if (traits.unplayed !== undefined) keepUnplayed(traits.unplayed);
    if (before?.guide && !this.traits.state.guide) markGuided();
    if (before) for (const name of Object.keys(traits)) this.emit(name as keyof PageTraits);
    else this.emit("start");
    if (reply) this.emit("reply", reply);
  }
}
