/** One screen's board: puts its parts together, and carries the teacher's orders to the room. */

import { Requests } from "../common/requests";
import { _, spoken } from "../common/text";
import { viewsIn } from "../room/views";
import css from "../styles/room/board.css";
import { dialogFrame } from "../table/dialogs/dialogs";
import { banner, dismiss } from "../ui/controls";
import { type Child, fill, h, inShadow, set } from "../ui/dom";
import { focusedIn, keepingFocus } from "../ui/focus";
import { ignoreStrayClicks } from "../ui/pointer";
import { followTheme } from "../ui/theme";
import { wakeLock } from "../ui/wake-lock";
import type { BoardContext } from "./context";
import { footer, header } from "./controls";
import { lobby } from "./lobby";
import type { Board, BoardIntent, BoardMessage } from "./protocol";
import { quiz } from "./quiz";
import { enlarged, round } from "./round";

export class BoardScreen implements BoardContext {
  showsPlayers = false;
  readonly requests: Requests<BoardIntent>;
  private board: Board | null = null;
  private trouble: string | null = null;
  private refusal: string | null = null;
  private opener: HTMLElement | null = null;
  private readonly notices = h("div.notices", { role: "alert" });
  private readonly backdrop = h("div.backdrop", { hidden: true });
  private readonly page = h("div.board-page", { hidden: true });
  private readonly root: HTMLElement;
  private readonly showTop;
  private readonly showBottom;
  private readonly showView;
  private readonly keepAwake;

  constructor(
    readonly container: HTMLElement,
    send: (message: BoardMessage) => void,
    /** What to say when an order goes unanswered. */
    private readonly silence: string,
    signal: AbortSignal,
  ) {
    this.requests = new Requests<BoardIntent>(send, () => this.redraw(), signal);
    const top = h("div");
    const place = h("div.place");
    const bottom = h("div");
    this.showTop = viewsIn(top, signal);
    this.showBottom = viewsIn(bottom, signal);
    this.showView = viewsIn(place, signal);
    this.keepAwake = wakeLock(signal);
    this.page.append(top, place, bottom);
    this.root = h(
      "div.doubt-room",
      { role: "group", tabindex: -1 },
      this.page,
      this.notices,
      this.backdrop,
    );
    inShadow(container, css, this.root);
    followTheme(container, this.root, signal);
    ignoreStrayClicks(this.root);
    this.backdrop.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.closeDialog();
    });
  }

  show(board: Board): void {
    const before = this.board;
    const isNew = board.rounds !== before?.rounds || Boolean(board.quiz) !== Boolean(before.quiz);
    if (isNew) this.showsPlayers = false;
    this.board = board;
    this.keepAwake(!board.closed && Boolean(board.round?.playing || board.quiz));
    this.redraw();
  }

  setTrouble(text: string | null): void {
    if (text === this.trouble) return;
    this.trouble = text;
    this.redraw();
  }

  async order(intent: BoardIntent): Promise<void> {
    this.refusal = (await this.requests.send(intent)).error ?? null;
    this.redraw();
  }

  openDialog(title: string, ...content: Child[]): void {
    const body = h("div.content.stack", {}, ...content);
    const dialog = dialogFrame(title, () => this.closeDialog(), body);
    this.opener = focusedIn(this.root);
    this.backdrop.replaceChildren(dialog);
    this.backdrop.hidden = false;
    set(this.page, { inert: true });
    (dialog.querySelector("input") ?? dialog).focus({ preventScroll: true });
  }

  closeDialog(): void {
    set(this.page, { inert: false });
    (this.opener?.isConnected ? this.opener : this.root).focus({ preventScroll: true });
    this.backdrop.replaceChildren();
    this.backdrop.hidden = true;
  }

  redraw(): void {
    keepingFocus(this.root, () => {
      set(this.root, { lang: spoken().language, "aria-label": _("The room’s board") });
      this.drawNotices();
      set(this.page, { hidden: !this.board });
      if (!this.board) return;
      this.showTop("header", (signal) => header(this, signal), this.board);
      this.showBottom("footer", () => footer(this), this.board);
      this.drawView(this.board);
    });
  }

  private drawView(board: Board): void {
    const show = this.showView;
    if (board.closed) {
      const el = h("h2.closed", {}, _("This room has closed."));
      show("closed", () => ({ el, draw() {} }), null);
    } else if (this.showsPlayers || !(board.quiz || board.round)) {
      show("lobby", () => lobby(this), board);
    } else if (board.quiz) show("quiz", quiz, board.quiz);
    else if (board.enlarged) {
      const table = board.enlarged;
      show(table.key, (signal) => enlarged(table, signal), table);
    } else show("round", () => round(this), board);
  }

  private drawNotices(): void {
    const { refusal, board } = this;
    const trouble = this.trouble ?? (this.requests.silent && _(this.silence));
    const lasting = [!board?.closed && trouble, board?.warning];
    const forget = (): void => {
      this.refusal = null;
      this.redraw();
    };
    fill(this.notices, [lasting, refusal], () => [
      ...lasting.map((text) => text && banner(text)),
      refusal && banner(refusal, [dismiss(forget)]),
    ]);
  }
}
