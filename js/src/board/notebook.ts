/** The board as a notebook's widget, whose kernel passes on its orders. */

import { Requests } from "../common/requests";
import { _, N_, speak } from "../common/text";
import type { Messages } from "../messages";
import { shareKeyboard } from "../notebook/cells";
import { whenKernelEnds } from "../notebook/kernel";
import { listen, type Model } from "../notebook/model";
import type { Reply } from "../protocol";
import { set } from "../ui/dom";
import type { BoardHost } from "./context";
import type { Board, WantFile } from "./protocol";
import { BoardScreen } from "./screen";

interface Traits {
  state: Board;
  messages: Messages;
  is_stopped: boolean;
}

const SILENCE = N_(
  "The kernel is not answering. If a cell is running, this is done when it ends. If the kernel was restarted, run the room’s cell again.",
);

/** Fetches files through the kernel. They are slow to make, so their silence is no trouble. */
function filesFrom(model: Model<Traits>, signal: AbortSignal): BoardHost["file"] {
  const send = (message: WantFile): void => model.send(message);
  const requests = new Requests<WantFile>(send, () => {}, signal);
  type FileReply = Reply & { content?: DataView<ArrayBuffer> };
  function receive(reply: Reply, [content]: DataView<ArrayBuffer>[] = []): void {
    requests.receive({ ...reply, content } as FileReply);
  }
  listen(model, "msg:custom", receive, signal);
  return async (wanted) => {
    const { content, error }: FileReply = await requests.send(wanted);
    if (!content) throw new Error(error ?? _(SILENCE));
    return new Blob([content]);
  };
}

export function inNotebook(model: Model<Traits>, el: HTMLElement, signal: AbortSignal): void {
  const send = (message: object): void => model.send(message);
  const host: BoardHost = { send, file: filesFrom(model, signal), silence: SILENCE };
  const screen = new BoardScreen(el, host, signal);
  function show(): void {
    speak(model.get("messages"));
    if (model.get("is_stopped")) screen.setTrouble(_("This room has closed."));
    screen.show(model.get("state"));
  }
  for (const name of ["state", "messages", "is_stopped"]) {
    listen(model, `change:${name}`, show, signal);
  }
  listen(model, "msg:custom", (reply: Reply) => screen.requests.receive(reply), signal);
  whenKernelEnds(model.widget_manager?.kernel, signal, () =>
    screen.setTrouble(
      _("The kernel was restarted or shut down. Run the room’s cell again, and the room goes on."),
    ),
  );
  shareKeyboard(el);
  el.addEventListener("fullscreenchange", () =>
    set(el, { "data-fills-screen": Boolean(document.fullscreenElement) }),
  );
  show();
}
