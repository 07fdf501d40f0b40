/** Dialogs that ask before something that cannot be taken back. */

import { _ } from "../common/text";
import { button, type Child, h } from "../ui/dom";
import type { BoardContext } from "./context";
import type { BoardIntent } from "./protocol";

export const PRIMARY = { class: "button primary" };
export const DANGER = { class: "button danger" };
/** The one button that moves the class on. */
export const MAIN = { class: "button primary main", "data-autofocus": true };

interface Question {
  title: string;
  /** What it would cost. */
  text: string;
  more?: Child;
  /** The label of the button that does it. */
  yes: string;
  onYes(): unknown;
}

export function confirm(screen: BoardContext, { title, text, more, yes, onYes }: Question): void {
  const cancel = button(_("Cancel"), () => screen.closeDialog());
  const answers = h("div.row", {}, button(yes, onYes, DANGER), cancel);
  screen.openDialog(() => ({ title, el: h("div.stack", {}, h("p", {}, text), more, answers) }));
}

/** Sends an order that ends any round that is being played, after asking if there is one. */
export function orderEndingRound(screen: BoardContext, intent: BoardIntent): void {
  const send = (): unknown => screen.orderAndClose(intent);
  if (!screen.board.round?.playing) {
    send();
    return;
  }
  confirm(screen, {
    title: _("End the round?"),
    text: _("Games that are still being played stop where they are. All their moves are kept."),
    yes: _("End now"),
    onYes: send,
  });
}

export function askToCloseRoom(screen: BoardContext): void {
  confirm(screen, {
    title: _("Close the room?"),
    text: _("Play ends, and each phone gets its own results. All the data is kept."),
    yes: _("Close the room"),
    onYes: () => screen.orderAndClose({ type: "close" }),
  });
}
