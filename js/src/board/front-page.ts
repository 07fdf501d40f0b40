/** The teacher's front page on a server with many rooms: open one, or go back to an earlier one. */

import { _, ngettext, spoken } from "../common/text";
import { openRoomForm } from "../room/open-room";
import type { Greeting } from "../room/protocol";
import css from "../styles/room/board.css";
import { button, type Child, fill, h, inShadow } from "../ui/dom";
import { followTheme } from "../ui/theme";
import { DANGER } from "./confirm";
import { guardButtons } from "./double-press";
import type { OpenedRoom } from "./protocol";
import {
  forgetBoard,
  type RememberedBoard,
  rememberedBoards,
  rememberRoom,
} from "./remembered-boards";

type GoTo = (token: string) => void;

function earlierRooms(goTo: GoTo): HTMLElement {
  const el = h("section.stack");
  const dates = new Intl.DateTimeFormat(navigator.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });

  function row(board: RememberedBoard, isAsking: boolean): HTMLElement {
    const { room, token, code, players, opened } = board;
    function forget(): void {
      forgetBoard(room);
      draw();
    }
    if (isAsking) {
      const text = _("Forget {code}? It stays on the server, and only its link opens it.", {
        code,
      });
      const cancel = button(_("Cancel"), () => draw());
      return h("li", {}, h("span", {}, text), button(_("Forget"), forget, DANGER), cancel);
    }
    const action = (label: string, run: () => void): HTMLElement =>
      button(label, run, { "aria-label": `${label}: ${code}` });
    return h(
      "li",
      {},
      h("span", {}, h("strong", {}, code), " ", dates.format(opened)),
      h("small.muted", {}, ngettext("{count} player", "{count} players", players)),
      action(_("Show the board"), () => goTo(token)),
      action(_("Forget"), () => draw(room)),
    );
  }
  /** `asking` is the room that the teacher is being asked about forgetting. */
  function draw(asking?: string): void {
    const boards = rememberedBoards();
    el.hidden = !boards.length;
    fill(el, [boards, asking], () => [
      h("h2", {}, _("Your rooms")),
      h("ul.listing", {}, ...boards.map((board) => row(board, board.room === asking))),
      h(
        "p.muted",
        {},
        _(
          "Whoever uses this browser can open them. On a shared computer, copy a board’s link from its menu, and forget it here.",
        ),
      ),
    ]);
  }
  draw();
  return el;
}

function offers(needsKey: boolean, goTo: GoTo): Child[] {
  function onOpened(opened: OpenedRoom): void {
    rememberRoom({ ...opened, players: 0 });
    goTo(opened.token);
  }
  const form = openRoomForm({ label: _("Open a room"), friends: false, needsKey, onOpened });
  form.querySelector("button")?.classList.add("primary");
  const about = _(
    "Your class plays on its phones, and then studies its own bluffs. The board runs the whole lesson.",
  );
  return [h("p", {}, about), form, earlierRooms(goTo)];
}

/** Shows the front page. A server with one room has none, so there it shows only the `problem`. */
export function showFrontPage(
  place: HTMLElement,
  { has_many_rooms, needs_key }: Greeting,
  problem: string,
  goTo: GoTo,
): void {
  const content = h(
    "div.front-page.stack",
    {},
    h("h1", {}, _("I Doubt It")),
    problem && h("p.problem", { role: "alert" }, problem),
    ...(has_many_rooms ? offers(needs_key, goTo) : []),
  );
  const root = h("div.doubt-room", { lang: spoken().language }, content);
  const container = h("div", { "data-fills-screen": true });
  place.replaceChildren(container);
  inShadow(container, css, root);
  followTheme(container, root, new AbortController().signal);
  guardButtons(root);
}
