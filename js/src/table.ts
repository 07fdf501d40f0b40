/** What one view of the table knows: the snapshot on screen, and the choices not yet sent. */

import { Link } from "./host/link";
import { listen, type Model } from "./host/model";
import { withWholeNames } from "./name-tag";
import type {
  Intent,
  Menu,
  PlayChoice,
  PlayOptions,
  Reply,
  Risk,
  Seat,
  Settings,
  Snapshot,
} from "./protocol";
import { Selection } from "./selection";
import { Suspense } from "./suspense";

/** A piece of the screen. It is built once, and `draw` brings it up to date. */
export interface Part {
  el: HTMLElement;
  draw(state: Snapshot): void;
}

export type DialogName = "help" | "setup" | "options" | "bayes";
export type TabName = "log" | "coach" | "count" | "guesses" | "xray" | "review";

const SETTINGS = ["pace", "countdown", "paused", "coach", "xray", "guess_first"] as const;
/** The intents that the table sends by itself as time passes. */
const PACED = ["step", "skip"];

function snapshotOf(model: Model): Snapshot {
  const state = model.get("state");
  return withWholeNames(state, state.seats);
}

export class Table {
  readonly link: Link;
  readonly selection = new Selection();
  /** The humans who have ticked their names, to doubt the open claim together. */
  readonly ticked = new Set<Seat>();
  suspense: Suspense | null = null;
  dialog: DialogName | null = null;
  tab: TabName = "log";
  /** Why the kernel refused the last intent. */
  refusal: string | null = null;
  /** The coach's word on the selected play. */
  risk: Risk | null = null;
  /** Whole seconds left before the table believes for you. */
  secondsLeft: number | null = null;
  /** This view moves the replay on by itself. At most one view does. */
  rolling = false;
  onChange = (): void => {};
  /** Cheaper than `onChange`, for while an intent is on its way. */
  onAsk = (): void => {};
  private latest: Snapshot;
  /** The last position from which this view stepped along the timeline. */
  private skippedFrom: number | null = null;

  constructor(
    private readonly model: Model,
    readonly signal: AbortSignal,
    /** All the views of this widget, this one among them. */
    readonly views: ReadonlySet<Table>,
  ) {
    this.latest = snapshotOf(model);
    this.selection.follow(this.latest.hand ?? []);
    this.link = new Link(model, () => this.redraw(), signal);
    listen(model, "change:state", () => this.receive(snapshotOf(model)), signal);
    for (const name of SETTINGS) listen(model, `change:${name}`, () => this.redraw(), signal);
    listen(model, "change:paused", () => this.setting("paused") && this.roll(false), signal);
    signal.addEventListener("abort", () => this.suspense?.stop());
  }

  get state(): Snapshot {
    return this.suspense?.backdrop(this.latest) ?? this.latest;
  }

  get menu(): Menu {
    return this.model.get("menu");
  }

  get playOptions(): PlayOptions | null {
    return this.state.turn?.play ?? null;
  }

  get choice(): PlayChoice | null {
    return this.playOptions && this.selection.choice(this.playOptions);
  }

  /** The coach's advice is open, and nobody should be hurried through it. */
  get reading(): boolean {
    return ["coach", "count", "guesses"].includes(this.tab);
  }

  get isReplayRunning(): boolean {
    return [...this.views].some((view) => view.rolling);
  }

  setting<Name extends keyof Settings>(name: Name): Settings[Name] {
    return this.model.get(name);
  }

  change<Name extends keyof Settings>(name: Name, value: Settings[Name]): void {
    this.model.set<keyof Settings>(name, value);
    this.model.save_changes();
  }

  redraw(): void {
    if (!this.signal.aborted) this.onChange();
  }

  show(dialog: DialogName | null): void {
    this.dialog = dialog;
    this.redraw();
  }

  /** Sends an intent, and leaves the reply to the caller. */
  async ask(intent: Intent, buffers?: ArrayBuffer[]): Promise<Reply> {
    const { position } = this.latest;
    if (intent.type === "skip") this.skippedFrom = position;
    const racing = this.link.unanswered(position).some(({ type }) => PACED.includes(type));
    const reply = await this.link.send(intent, position, buffers);
    // A click on Undo, say, must not be lost because our own step got there first.
    const overtaken = reply.stale && racing && intent.type !== "step";
    return overtaken ? this.link.send(intent, this.latest.position, buffers) : reply;
  }

  /** Sends an intent, and shows the kernel's reason if it is refused. */
  async act(intent: Intent): Promise<Reply> {
    const [before, asked] = [this.latest, this.ask(intent)];
    this.refusal = null;
    this.onAsk();
    const reply = await asked;
    if (reply.error) this.refusal = reply.error;
    // A new position has been drawn already, and its frame should not wait for a second drawing.
    if (reply.error || reply.stale || this.latest.position === before.position) this.redraw();
    return reply;
  }

  roll(rolling: boolean): void {
    if (rolling === this.isReplayRunning) return;
    for (const view of this.views) view.rolling = false;
    this.rolling = rolling && Boolean(this.latest.timeline?.replaying);
    for (const view of this.views) view.redraw();
  }

  /** A move along the timeline by hand, which stays where it lands. */
  goTo(intent: Intent): Promise<Reply> {
    this.roll(false);
    return this.act(intent);
  }

  /** Asking again puts the selection back as the hint has it. */
  hint(): void {
    const { hint } = this.latest;
    if (hint?.action === "play") this.selection.take(hint);
    this.act({ type: "hint" });
  }

  endSuspense(): void {
    this.suspense?.stop();
    this.suspense = null;
    this.selection.follow(this.latest.hand ?? []);
    this.redraw();
  }

  private receive(after: Snapshot): void {
    const before = this.latest;
    this.latest = after;
    if (after.scene !== before.scene) this.selection.clear();
    if (!after.claim?.open || after.claim.id !== before.claim?.id) this.ticked.clear();
    if (after.position !== before.position) {
      this.suspense?.stop();
      this.suspense = this.suspenseBetween(before, after);
    }
    this.selection.follow(this.state.hand ?? []);
    if (after.hint?.action === "play" && !before.hint) this.selection.take(after.hint);
    if (this.rolling) this.followReplay(before, after);
    this.redraw();
  }

  /** A replay stops where it ends, or where Python or another view puts it. */
  private followReplay(before: Snapshot, { timeline, step, turn }: Snapshot): void {
    const isOwnStep = before.position === this.skippedFrom;
    if (timeline?.replaying && (isOwnStep || timeline.at === before.timeline?.at)) return;
    this.roll(false);
    // An unfinished game must not go on unnoticed, as if it were more of the replay.
    if (isOwnStep && (step || turn?.doubt?.countdown)) this.change("paused", true);
  }

  private suspenseBetween(before: Snapshot, after: Snapshot): Suspense | null {
    const reveal = Suspense.between(before, after);
    const pace = this.setting("pace");
    if (!reveal || pace === 0) return null;
    // When Python made several moves at once, the old snapshot is not the moment of the doubt.
    const backdrop = before.claim?.open ? before : after;
    return new Suspense(
      reveal,
      backdrop,
      pace,
      () => this.redraw(),
      () => this.endSuspense(),
    );
  }
}
