/** What one view of the table knows: the snapshot on screen, and the choices not yet sent. */

import { Requests } from "../../common/requests";
import type {
  Intent,
  Menu,
  PlayOptions,
  Reply,
  Risk,
  Seat,
  Settings,
  Snapshot,
} from "../../protocol";
import type { GuardPress } from "../../ui/double-press";
import { withWholeNames } from "../../ui/name-tag";
import { Countdown } from "./countdown";
import type { Host, Message, Trouble } from "./host";
import { Suspense, withNothingToDecide } from "./reveal-timing";
import { type Choice, Selection } from "./selection";
import { TimeUp } from "./time-up";

export type DialogName = "help" | "setup" | "options" | "bayes" | "ladder" | "menu";
export type TabName =
  "log" | "score" | "coach" | "count" | "guesses" | "xray" | "habits" | "review";

const SETTINGS = ["pace", "countdown", "paused", "coach", "xray", "guess_first"] as const;
/** The intents that the table sends by itself as time passes. */
const PACED = ["step", "skip"];
/** The intents whose controls are meant to be pressed several times running. */
const REPEATABLE = ["undo", "step", "skip", "seek", "preview", "ping"];

function snapshotOf(host: Host): Snapshot {
  const state = host.get("state");
  return withWholeNames(state, state.seats);
}

/** Whether a room's clock has just let a claim go for the player, as a notebook's countdown does. */
const hasJustTimedOut = (before: Snapshot, { done_for_you: done }: Snapshot): boolean =>
  Boolean(done?.timeout) && done?.id !== before.done_for_you?.id;

export class Table {
  readonly requests: Requests<Message>;
  readonly countdown: Countdown;
  readonly selection = new Selection();
  /** The humans who have ticked their names, to doubt the open claim together. */
  readonly ticked = new Set<Seat>();
  suspense: Suspense | null = null;
  dialog: DialogName | null = null;
  tab: TabName = "log";
  /** For a screen on which the side panel has no place of its own. */
  isPanelOpen = false;
  /** Why the kernel refused the last intent. */
  refusal: string | null = null;
  /** The coach's estimate of the selected play's risk. */
  risk: Risk | null = null;
  /** Set for a moment after a clock has believed a claim for the player. */
  timeUp: TimeUp | null = null;
  /** Whether this view moves the replay on by itself. At most one view does. */
  runsReplay = false;
  /** The seed that was last typed in Set up. The kernel never sends one back. */
  typedSeed = "";
  /** Draws the whole table. `mount` sets this and the next two. */
  onChange = (): void => {};
  /** Shows that an intent is on its way, more cheaply than `onChange` would. */
  onAsk = (): void => {};
  guardPress: GuardPress = () => {};
  private latest: Snapshot;
  /** The last position from which this view stepped along the timeline. */
  private skippedFrom: number | null = null;

  constructor(
    readonly host: Host,
    /** Every view of this game in the page. They share the one set. */
    private readonly allViews = new Set<Table>(),
  ) {
    this.latest = snapshotOf(host);
    this.selection.follow(this.latest.hand ?? []);
    this.requests = new Requests(host.send, () => this.redraw(), host.signal);
    host.onReply((reply) => this.requests.receive(reply));
    this.countdown = new Countdown(this);
    allViews.add(this);
    host.onChange("state", () => this.receive(snapshotOf(host)));
    for (const name of SETTINGS) host.onChange(name, () => this.redraw());
    host.onChange("paused", () => {
      if (this.setting("paused")) this.runReplay(false);
    });
    host.signal.addEventListener("abort", () => {
      this.suspense?.stop();
      if (this.runsReplay) this.runReplay(false);
      allViews.delete(this);
    });
  }

  /** What is drawn: the latest snapshot, unless a reveal or a countdown's end holds part back. */
  get state(): Snapshot {
    const state = this.suspense?.backdrop(this.latest) ?? this.latest;
    return this.timeUp ? withNothingToDecide(state) : state;
  }

  get views(): Table[] {
    return [...this.allViews];
  }

  get menu(): Menu {
    return this.host.get("menu");
  }

  get trouble(): Trouble | null {
    return this.host.trouble(this.latest, this.requests.silent);
  }

  /** The intents that were sent in this position, and are not yet answered. */
  get unanswered(): Intent["type"][] {
    const { unanswered } = this.requests;
    return unanswered
      .filter(({ position }) => position === this.latest.position)
      .map(({ type }) => type);
  }

  /** The id of the open claim on screen. An answer names it, so that it cannot land on the next. */
  get claimRead(): number | null {
    const { claim } = this.state;
    return claim?.open ? claim.id : null;
  }

  get playOptions(): PlayOptions | null {
    return this.state.turn?.play ?? null;
  }

  get choice(): Choice | null {
    return this.playOptions && this.selection.choice(this.playOptions);
  }

  /** Whether one of the coach's tabs is open. The countdown waits while it is. */
  get reading(): boolean {
    return ["coach", "count", "guesses"].includes(this.tab);
  }

  /** Whether a dialog or a reveal lies over the game. */
  get isCovered(): boolean {
    return Boolean(this.dialog || this.suspense);
  }

  get canHideHand(): boolean {
    return this.state.can.veil && !this.suspense;
  }

  /** Whether the player is busy with something that the countdown must wait for. */
  get isDeciding(): boolean {
    return this.isCovered || this.reading || this.ticked.size > 0;
  }

  get isReplayRunning(): boolean {
    return this.views.some((view) => view.runsReplay);
  }

  setting<Name extends keyof Settings>(name: Name): Settings[Name] {
    return this.host.get(name);
  }

  redraw(): void {
    if (this.host.signal.aborted) return;
    const { turn, guess, curtain } = this.latest;
    this.timeUp?.follow(!this.suspense && Boolean(turn || guess?.asking || curtain));
    this.onChange();
  }

  update(
    changes: Partial<Pick<Table, "dialog" | "tab" | "isPanelOpen" | "refusal" | "typedSeed">>,
  ): void {
    Object.assign(this, changes);
    this.redraw();
  }

  show(dialog: DialogName | null): void {
    this.guardPress();
    this.update({ dialog });
  }

  /** Copies the selection, the tab and the dialog from a view that this one replaces. */
  takeOverFrom({ selection, tab, typedSeed, dialog }: Table): void {
    Object.assign(this.selection, selection);
    this.update({ tab, typedSeed, dialog });
  }

  /** Sends an intent, and leaves the reply to the caller. */
  ask(intent: Intent, buffers?: ArrayBuffer[]): Promise<Reply> {
    const reply = this.send(intent, buffers);
    if (!REPEATABLE.includes(intent.type)) this.guardPress(reply);
    return reply;
  }

  /** Sends an intent, and shows the kernel's reason if it is refused. */
  async act(intent: Intent): Promise<Reply> {
    const before = this.latest;
    const asked = this.ask(intent);
    this.refusal = null;
    this.onAsk();
    const reply = await asked;
    if (reply.error) this.refusal = reply.error;
    // A new position has been drawn already, and its frame should not wait for a second drawing.
    if (reply.error || reply.stale || this.latest.position === before.position) this.redraw();
    return reply;
  }

  /** Answers the claim on screen. */
  answer(type: "doubt" | "believe", seats?: Seat[]): void {
    if (this.timeUp) this.timeUp.refuse();
    else this.act({ type, seats, claim: this.claimRead });
  }

  /** Believes the claim because the countdown has run out, and tells every view so. */
  believeForPlayer(): void {
    this.answer("believe");
    for (const view of this.views) view.startTimeUp();
  }

  runReplay(runs: boolean): void {
    if (runs === this.isReplayRunning) return;
    for (const view of this.views) view.runsReplay = false;
    this.runsReplay = runs && Boolean(this.latest.timeline?.replaying);
    for (const view of this.views) view.redraw();
  }

  /** Stops any running replay, and moves along the timeline. */
  goTo(intent: Intent): Promise<Reply> {
    this.runReplay(false);
    return this.act(intent);
  }

  /** Asks for a hint. Asking again puts the selection back as the hint has it. */
  hint(): void {
    const { hint } = this.latest;
    if (hint?.action === "play") this.selection.take(hint);
    this.act({ type: "hint" });
  }

  endSuspense(): void {
    this.guardPress();
    this.suspense?.stop();
    this.suspense = null;
    this.selection.follow(this.latest.hand ?? []);
    this.redraw();
  }

  /** Sends an intent, and once more if it was stale only because our own step got there first. */
  private async send(intent: Intent, buffers?: ArrayBuffer[]): Promise<Reply> {
    const { position } = this.latest;
    if (intent.type === "skip") this.skippedFrom = position;
    const isBehindStep = this.unanswered.some((type) => PACED.includes(type));
    const reply = await this.requests.send({ ...intent, position }, buffers);
    if (!reply.stale || !isBehindStep || intent.type === "step") return reply;
    return this.requests.send({ ...intent, position: this.latest.position }, buffers);
  }

  private startTimeUp(): void {
    const redraw = (): void => this.redraw();
    const timeUp = new TimeUp(this.host, redraw, () => {
      if (this.timeUp === timeUp) this.timeUp = null;
      redraw();
    });
    this.timeUp = timeUp;
  }

  /** Takes in a new snapshot, and starts the reveal or the pause that it calls for. */
  private receive(after: Snapshot): void {
    const before = this.latest;
    this.latest = after;
    if (after.scene !== before.scene) this.selection.clear();
    if (hasJustTimedOut(before, after)) this.startTimeUp();
    // Once a stand-in has moved for the player, the claim that they missed is long past.
    const isPast = after.done_for_you?.timeout === false;
    if (after.scene !== before.scene || after.result || isPast) this.timeUp = null;
    if (!after.claim?.open || after.claim.id !== before.claim?.id) this.ticked.clear();
    if (after.position !== before.position) {
      this.suspense?.stop();
      this.suspense = this.suspenseBetween(before, after);
    }
    this.selection.follow(this.state.hand ?? []);
    if (after.hint?.action === "play" && !before.hint) this.selection.take(after.hint);
    if (this.runsReplay) this.followReplay(before, after);
    this.redraw();
  }

  /** Stops a running replay at its end, or when Python or another view has moved it. */
  private followReplay(before: Snapshot, { timeline, step, turn }: Snapshot): void {
    const isOwnStep = before.position === this.skippedFrom;
    if (timeline?.replaying && (isOwnStep || timeline.at === before.timeline?.at)) return;
    this.runReplay(false);
    // An unfinished game must not go on unnoticed, as if it were more of the replay.
    if (isOwnStep && (step || turn?.doubt?.countdown)) this.host.change("paused", true);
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
