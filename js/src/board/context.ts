/** What the board's parts need of the screen that shows them. */

import type { Requests } from "../common/requests";
import type { Child } from "../ui/dom";
import type { BoardIntent } from "./protocol";

export interface BoardContext {
  /** Whether the QR code and the names are up, in place of the round or the quiz. */
  showsPlayers: boolean;
  /** The element that goes full screen. */
  readonly container: HTMLElement;
  readonly requests: Requests<BoardIntent>;
  /** Sends an order, and shows the room's reason if it is refused. */
  order(intent: BoardIntent): Promise<void>;
  openDialog(title: string, ...content: Child[]): void;
  closeDialog(): void;
  redraw(): void;
}
