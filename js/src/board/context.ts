/** What the board's parts need of the screen that shows them, and of the page around it. */

import type { Part } from "../ui/part";
import type { Board, BoardIntent, BoardMessage, WantFile } from "./protocol";

/** The page or the notebook that the board is in. */
export interface BoardHost {
  send(message: BoardMessage): void;
  /** Fetches one of the room's files. It rejects with a sentence for the teacher. */
  file(wanted: WantFile): Promise<Blob>;
  /** What to say when an order goes unanswered. */
  readonly silence: string;
  /** What only the private page can do. A notebook's page is never given the token. */
  readonly page?: PrivatePage;
}

export interface PrivatePage {
  link(): string;
  /** Deletes a hosted room, and leaves it. It rejects with a sentence for the teacher. */
  deleteRoom(): Promise<void>;
  showFrontPage(): void;
}

export interface Dialog {
  title: string;
  el: HTMLElement;
  draw?: Part<Board>["draw"];
}

export interface BoardContext {
  readonly host: BoardHost;
  readonly board: Board;
  /** The element that goes full screen. */
  readonly container: HTMLElement;
  /** Whether the room can be reached, to take orders. */
  readonly isLive: boolean;
  /** Whether the QR code and the names are up, in place of the round, the quiz or a slide. */
  showsPlayers: boolean;
  /** Whether the teacher has asked for free rounds, in place of the offer of the lesson. */
  wantsFreeRounds: boolean;
  /** Sends an order, and resolves with whether it was carried out. A refusal is shown. */
  order(intent: BoardIntent): Promise<boolean>;
  /** Sends an order from a dialog, which closes if the order is carried out. */
  orderAndClose(intent: BoardIntent): Promise<boolean>;
  /** Does something slow for the control that was just pressed, and shows why if it fails. */
  attempt(job: Promise<unknown>): Promise<void>;
  /** Says for a while what was done, with a button that sends `undo`. */
  offerUndo(text: string, undo: BoardIntent): void;
  /** Opens a dialog in place of any other. It is built again if the language changes. */
  openDialog(build: () => Dialog): void;
  closeDialog(): void;
  redraw(): void;
}
