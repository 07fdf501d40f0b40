/** The room's data as files to save, and the last two views, which offer them. */

import { _ } from "../common/text";
import { button, h, set, write } from "../ui/dom";
import { saveFile } from "../ui/files";
import type { Part } from "../ui/part";
import type { BoardContext } from "./context";
import type { Board, FileName } from "./protocol";
import { slideList } from "./slides";

export function downloads(screen: BoardContext): Part<Board> {
  const status = h("p.muted", { role: "status" });
  const deletion = h("p");
  let isBusy = false;

  async function save(name: FileName, names: boolean): Promise<void> {
    const extension = name.slice(name.indexOf("."));
    const saved = `room-${screen.board.invitation.code}${names ? "" : "-no-names"}${extension}`;
    isBusy = true;
    write(status, _("Making the file…"));
    try {
      saveFile(saved, await screen.host.file({ type: "file", name, names }));
      write(status, _("Saved as {file}.", { file: saved }));
    } catch (error) {
      write(status, "");
      throw error;
    } finally {
      isBusy = false;
    }
  }
  const offer = (label: string, name: FileName, names = true): HTMLElement =>
    button(label, () => isBusy || screen.attempt(save(name, names)));
  const files = h(
    "div.files",
    {},
    offer(_("Workbook"), "data.xlsx"),
    offer(_("Workbook without names"), "data.xlsx", false),
    offer(_("Slides as a page"), "debrief.html"),
    offer(_("The room’s own file"), "room.sqlite"),
  );
  const el = h(
    "section.stack.downloads",
    {},
    h("h3", {}, _("Save the data")),
    files,
    status,
    deletion,
  );
  return { el, draw: (board) => write(deletion, board.deletion ?? "") };
}

export function finish(screen: BoardContext): Part<Board> {
  const files = downloads(screen);
  const thanks = h("h2", {}, _("Thank you for playing!"));
  return { el: h("div.notice-board.baize", {}, thanks, files.el), draw: files.draw };
}

export function closedRoom(screen: BoardContext): Part<Board> {
  const files = downloads(screen);
  const slides = button(_("Slides"), () => screen.openDialog(() => slideList(screen)));
  const reopen = (): unknown => screen.order({ type: "configure", reopen: true });
  const more = h("div.row", {}, slides, button(_("Open it again"), reopen));
  const phones = h("p.muted", {}, _("If you open it again, ask the class to reload their pages."));
  const stopped = h("p", {}, _("Its data is in its folder, on the computer that runs the room."));
  const heading = h("h2", {}, _("This room has closed."));

  function draw(board: Board): void {
    // A notebook's kernel can still read the folder, but a page has nobody left to ask.
    const isOutOfReach = !screen.isLive && Boolean(screen.host.page);
    files.draw(board);
    set(files.el, { hidden: isOutOfReach });
    set(stopped, { hidden: !isOutOfReach });
    for (const el of [more, phones]) set(el, { hidden: !screen.isLive });
  }
  return { el: h("div.notice-board.baize", {}, heading, files.el, stopped, more, phones), draw };
}
