/** The board as a page of its own, which holds the room's token and talks to its server. */

import { _, speak, spoken } from "../common/text";
import type { Messages } from "../messages";
import type { Greeting } from "../room/protocol";
import { LOST, Socket } from "../room/socket";
import { h } from "../ui/dom";
import type { BoardHost } from "./context";
import { showFrontPage } from "./front-page";
import type { BoardFrame, BoardHello, BoardMessage, Problem } from "./protocol";
import { forgetBoard, rememberBoard } from "./remembered-boards";
import { BoardScreen } from "./screen";

/** Before asking again of a server that has no place for this board just now. */
const REST_MS = 3000;

/** The token is kept with this page in the tab's history, since the address bar is projected. */
const storedToken = (): string => history.state?.token ?? "";
const storeToken = (token: string): void => history.replaceState({ token }, "", location.pathname);
const takeTokenFromAddress = (): void => storeToken(location.hash.slice(1) || storedToken());

/** Goes to the board of a token or, with none, to the front page. */
function goTo(token: string): void {
  history.pushState({ token }, "");
  location.reload();
}

/** Asks something of the room over plain HTTP. It rejects with a sentence for the teacher. */
async function request(method: string, path: string): Promise<Blob> {
  const headers = {
    Authorization: `Bearer ${storedToken()}`,
    "Accept-Language": spoken().language,
  };
  let problem: Problem = { error: _("The server did not answer. Try again.") };
  try {
    const response = await fetch(path, { method, headers, redirect: "error" });
    if (response.ok) return await response.blob();
    problem = await response.json();
  } catch {
    // The server is down, or a proxy has answered for it.
  }
  throw new Error(problem.error);
}

export function asPage(place: HTMLElement): void {
  takeTokenFromAddress();
  // Back and Forward lead to another token, and so does a link that is pasted over this one.
  addEventListener("popstate", () => {
    takeTokenFromAddress();
    location.reload();
  });

  let greeting: Greeting;
  /** The latest words. Each connection begins in the browser's language, not the room's. */
  let words: Messages = spoken();
  const el = h("div", { "data-fills-screen": true });
  const host: BoardHost = {
    send: (message) => socket.send(message),
    file: ({ name, names }) => request("GET", `api/file/${name}?names=${Number(names)}`),
    silence: LOST,
    page: {
      link: () => `${location.origin}${location.pathname}#${storedToken()}`,
      showFrontPage: () => goTo(""),
      async deleteRoom() {
        await request("DELETE", "api/room");
        forgetBoard(screen.board.room);
        storeToken("");
        location.reload();
      },
    },
  };
  const life = new AbortController();
  const screen = new BoardScreen(el, host, life.signal);

  function useWords(): void {
    speak(words);
    document.documentElement.lang = words.language;
    document.title = _("I Doubt It");
  }

  function leaveBoard(problem: string): void {
    socket.close();
    life.abort();
    useWords();
    showFrontPage(place, greeting, problem, goTo);
  }

  function receive(frame: BoardFrame): void {
    const wantsFrontPage = greeting?.has_many_rooms && !storedToken();
    switch (frame.type) {
      case "greeting":
        if (greeting && frame.page !== greeting.page) location.reload();
        greeting = frame;
        screen.requests.abandon();
        if (storedToken() || !frame.has_many_rooms) {
          socket.send({ type: "hello", token: storedToken() });
        }
        break;
      case "messages":
        words = frame.messages;
        if (wantsFrontPage) leaveBoard("");
        break;
      case "board":
        useWords();
        if (frame.board.hosted) rememberBoard(frame.board, storedToken());
        if (!screen.isLive) screen.setTrouble(null);
        screen.show(frame.board);
        break;
      case "reply":
        if (frame.token) {
          storeToken(frame.token);
          if (screen.board.hosted) rememberBoard(screen.board, frame.token);
        }
        screen.requests.receive(frame);
        break;
      case "refused":
        if (frame.reason === "token") {
          leaveBoard(frame.text);
          break;
        }
        socket.close();
        screen.setTrouble(frame.text);
        setTimeout(() => socket.open(), REST_MS);
    }
  }

  const socket: Socket<BoardFrame, BoardHello | BoardMessage> = new Socket(
    { onFrame: receive, onLost: () => screen.setTrouble(_(LOST)) },
    "board-socket",
  );
  place.replaceChildren(el);
  socket.open();
}
