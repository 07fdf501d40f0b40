/** The board's entry points: an anywidget, and the teacher's private page. */

import { _, N_, speak } from "../common/text";
import type { Messages } from "../messages";
import { shareKeyboard } from "../notebook/cells";
import { whenKernelEnds } from "../notebook/kernel";
import { listen, type Model, rendering } from "../notebook/model";
import { LOST, Socket } from "../room/socket";
import { recall, remember } from "../room/storage";
import { isBrowserTooOld } from "../room/too-old";
import { h, set } from "../ui/dom";
import type { Board, BoardFrame, BoardHello, BoardMessage, BoardReply } from "./protocol";
import { BoardScreen } from "./screen";

interface Traits {
  state: Board;
  messages: Messages;
}

const TOKEN_KEY = "doubt-board";

function inNotebook(model: Model<Traits>, el: HTMLElement, signal: AbortSignal): void {
  const silence = N_(
    "The kernel is not answering. If a cell is running, this is done when it ends. The page at room.board_url works meanwhile.",
  );
  const screen = new BoardScreen(el, (message) => model.send(message), silence, signal);
  function show(): void {
    speak(model.get("messages"));
    screen.show(model.get("state"));
  }
  for (const event of ["change:state", "change:messages"]) listen(model, event, show, signal);
  listen(model, "msg:custom", (reply: BoardReply) => screen.requests.receive(reply), signal);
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

function asPage(place: HTMLElement): void {
  // The address bar may be on the projector.
  if (location.hash) remember("sessionStorage", TOKEN_KEY, location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  addEventListener("hashchange", () => location.reload());

  const el = h("div", { "data-fills-screen": true });
  const send = (message: BoardMessage): unknown => socket.send(message);
  const screen = new BoardScreen(el, send, LOST, new AbortController().signal);
  const socket: Socket<BoardFrame, BoardHello | BoardMessage> = new Socket(
    {
      onOpen() {
        screen.requests.abandon();
        socket.send({ type: "hello", token: recall("sessionStorage", TOKEN_KEY) });
      },
      onLost: () => screen.setTrouble(_(LOST)),
      onFrame(frame) {
        screen.setTrouble(frame.type === "refused" ? frame.text : null);
        if (frame.type === "messages") speak(frame.messages);
        else if (frame.type === "board") screen.show(frame.board);
        else if (frame.type === "reply") screen.requests.receive(frame);
        else if (frame.type === "refused") socket.close();
      },
    },
    "board-socket",
  );
  place.replaceChildren(el);
  socket.open();
}

const page = document.getElementById("doubt-board");
if (page && !isBrowserTooOld()) asPage(page);

export default { render: rendering(inNotebook) };
