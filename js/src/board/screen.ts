/** One screen's board: puts its parts together, and carries the teacher's orders to the room. */

import { Alarm } from "../common/alarm";
import { Requests } from "../common/requests";
import { _, spoken } from "../common/text";
import { viewsIn } from "../room/views";
import css from "../styles/room/board.css";
import { dialogFrame } from "../table/dialogs/dialogs";
import { h, inShadow, set, write } from "../ui/dom";
import { focusedIn, focusGame, isUsable, keepingFocus } from "../ui/focus";
import type { Part } from "../ui/part";
import { followTheme } from "../ui/theme";
import { wakeLock } from "../ui/wake-lock";
import type { BoardContext, BoardHost, Dialog } from "./context";
import { guardButtons } from "./double-press";
import { closedRoom, finish } from "./downloads";
import { footer } from "./footer";
import { header } from "./header";
import { lobby } from "./lobby";
import { type News, notices } from "./notices";
import type { Board, BoardIntent } from "./protocol";
import { quizQuestion, quizScores } from "./quiz";
import { enlarged, round } from "./round";
import { guess, slide } from "./slides";
import { screenView } from "./view-of";

const UNDO_MS = 20_000;

/** Text that changes when the class moves on to something else. */
const sceneOf = ({ rounds, quiz, showing, plan, closed }: Board): string =>
  JSON.stringify([rounds, quiz?.step, showing?.kind, showing?.slide, plan.now?.step, closed]);

export class BoardScreen implements BoardContext {
  isLive = true;
  showsPlayers = false;
  wantsFreeRounds = false;
  readonly requests: Requests<BoardIntent>;
  private latest: Board | null = null;
  private trouble: string | null = null;
  private news: News | null = null;
  private dialog: { number: number; build: () => Dialog } | null = null;
  private dialogsOpened = 0;
  private opener: HTMLElement | null = null;
  private readonly notices = notices(this, () => this.setNews(null));
  private readonly backdrop = h("div.backdrop", { hidden: true });
  private readonly page = h("div.board-page", { hidden: true });
  private readonly root: HTMLElement;
  private readonly undoAlarm: Alarm;
  private readonly guardPress;
  private readonly showHeader;
  private readonly showView;
  private readonly showFooter;
  private readonly showDialog;
  private readonly keepAwake;

  constructor(
    readonly container: HTMLElement,
    readonly host: BoardHost,
    signal: AbortSignal,
  ) {
    this.requests = new Requests<BoardIntent>(host.send, () => this.redraw(), signal);
    const top = h("div");
    const place = h("div.place");
    const bottom = h("div");
    this.showHeader = viewsIn(top, signal);
    this.showView = viewsIn(place, signal);
    this.showFooter = viewsIn(bottom, signal);
    this.showDialog = viewsIn(this.backdrop, signal);
    this.keepAwake = wakeLock(signal);
    this.undoAlarm = new Alarm(signal);
    this.page.append(top, place, bottom);
    const attributes = { role: "group", tabindex: -1 };
    this.root = h("div.doubt-room", attributes, this.page, this.notices.el, this.backdrop);
    inShadow(container, css, this.root);
    followTheme(container, this.root, signal);
    this.guardPress = guardButtons(this.root);
    this.root.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.closeDialog();
    });
  }

  /** The parts are built only once there is a board. */
  get board(): Board {
    return this.latest as Board;
  }

  show(board: Board): void {
    if (!this.latest || sceneOf(board) !== sceneOf(this.latest)) this.showsPlayers = false;
    this.latest = board;
    this.keepAwake(!board.closed && Boolean(board.round?.playing || board.quiz || board.showing));
    this.redraw();
  }

  /** Says why the room cannot be reached, or with null that it can. */
  setTrouble(text: string | null): void {
    this.trouble = text;
    this.isLive = text === null;
    this.redraw();
  }

  async order(intent: BoardIntent): Promise<boolean> {
    const replied = this.requests.send(intent);
    this.guardPress(replied);
    this.redraw();
    const { error, stale } = await replied;
    this.setNews(error ? { text: error } : null);
    return !error && !stale;
  }

  async orderAndClose(intent: BoardIntent): Promise<boolean> {
    const { dialog } = this;
    const isDone = await this.order(intent);
    if (isDone && this.dialog === dialog) this.closeDialog();
    return isDone;
  }

  async attempt(job: Promise<unknown>): Promise<void> {
    const done = job.then(
      () => this.setNews(null),
      ({ message }: Error) => this.setNews({ text: message }),
    );
    this.guardPress(done);
    await done;
  }

  offerUndo(text: string, undo: BoardIntent): void {
    this.setNews({ text, undo });
    this.undoAlarm.after(UNDO_MS, () => this.setNews(null));
  }

  openDialog(build: () => Dialog): void {
    if (!this.dialog) this.opener = focusedIn(this.root);
    this.dialog = { number: ++this.dialogsOpened, build };
    this.setNews(null);
    focusGame(this.root, ".dialog [data-autofocus]", ".dialog");
  }

  closeDialog(): void {
    if (!this.dialog) return;
    this.dialog = null;
    this.setNews(null);
    if (this.opener && isUsable(this.opener)) this.opener.focus({ preventScroll: true });
  }

  redraw(): void {
    const { latest: board, dialog, requests } = this;
    keepingFocus(this.root, () => {
      set(this.root, {
        lang: spoken().language,
        "aria-label": _("The room’s board"),
        "data-waiting": requests.unanswered.length > 0,
      });
      const trouble = this.trouble ?? (requests.silent ? _(this.host.silence) : null);
      this.notices.draw({ board, trouble, news: dialog ? null : this.news });
      set(this.page, { hidden: !board, inert: Boolean(dialog) });
      this.backdrop.hidden = !dialog;
      if (!board) return;
      this.showHeader("header", (signal) => header(this, signal), board);
      this.showFooter("footer", (signal) => footer(this, signal), board);
      this.drawView(board);
      if (dialog) this.showDialog(String(dialog.number), () => this.framed(dialog.build()), board);
      else this.backdrop.replaceChildren();
    });
  }

  private setNews(news: News | null): void {
    this.news = news;
    this.undoAlarm.rekey(news);
    this.redraw();
  }

  private framed({ title, el, draw }: Dialog): Part<Board> {
    const problem = h("p.problem.trouble", { role: "alert" });
    return {
      el: dialogFrame(title, () => this.closeDialog(), problem, h("div.content", {}, el)),
      draw: (board) => {
        write(problem, this.news?.text ?? "");
        draw?.(board);
      },
    };
  }

  private drawView(board: Board): void {
    const { quiz, showing, enlarged: table } = board;
    const view = screenView(this);
    const show = this.showView;
    if (view === "quiz" && quiz?.scores) show("scores", quizScores, quiz);
    else if (view === "quiz" && quiz) show(view, quizQuestion, quiz);
    else if (view === "guess" && showing) show(view, guess, showing);
    else if (view === "slide" && showing) show(view, slide, showing);
    else if (view === "table" && table) show(table.key, (life) => enlarged(table, life), table);
    else if (view === "round") show(view, () => round(this), board);
    else if (view === "finish") show(view, () => finish(this), board);
    else if (view === "closed") show(view, () => closedRoom(this), board);
    else show(view, () => lobby(this), board);
  }
}
