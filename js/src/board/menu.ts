/** The board's menu: the room's language, its files, its private link, and closing it. */

import { _ } from "../common/text";
import { languageMenu } from "../ui/controls";
import { button, type Child, h, write } from "../ui/dom";
import { askToCloseRoom, confirm, DANGER } from "./confirm";
import type { BoardContext, Dialog, PrivatePage } from "./context";
import { downloads } from "./downloads";
import { tunnelForm } from "./invitation";

const section = (title: string, ...content: Child[]): HTMLElement =>
  h("section.stack", {}, h("h3", {}, title), ...content);

/** Copies text that is not on the page. `navigator.clipboard` is missing without HTTPS. */
function copyUnseen(text: string, shown: Node): boolean {
  function replaceSelection(event: ClipboardEvent): void {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }
  document.addEventListener("copy", replaceSelection);
  getSelection()?.selectAllChildren(shown); // Safari copies only while something is selected.
  const isCopied = document.execCommand("copy");
  getSelection()?.removeAllRanges();
  document.removeEventListener("copy", replaceSelection);
  return isCopied;
}

function askToReplaceLink(screen: BoardContext): void {
  async function replace(): Promise<void> {
    const news = _("The link is new. Copy it, and keep it somewhere safe.");
    if (await screen.order({ type: "new_link" })) screen.openDialog(() => menu(screen, news));
  }
  confirm(screen, {
    title: _("Replace the private link?"),
    text: _("The old link stops working for everyone who has it. Phones are not affected."),
    yes: _("Replace it"),
    onYes: replace,
  });
}

function askToDelete(screen: BoardContext, page: PrivatePage): void {
  confirm(screen, {
    title: _("Delete this room?"),
    text: _("Every name, game and guess is erased from the server, for good. Save the data first."),
    yes: _("Delete for good"),
    onYes: () => screen.attempt(page.deleteRoom()),
  });
}

function privateLink(screen: BoardContext, news?: string): Child[] {
  const { page } = screen.host;
  if (!page) return [h("p.muted", {}, _("In a cell, room.board_url gives this board as a page."))];
  const warning = _("Whoever has it can run this room and read its data.");
  const status = h("p.muted", { role: "status" }, news ?? warning);
  function copy(): void {
    const isCopied = copyUnseen(page?.link() ?? "", status);
    const copied = _("Copied. Paste it where the projector does not show it.");
    write(status, isCopied ? copied : _("The browser did not allow copying."));
  }
  const replace = button(_("Replace it"), () => askToReplaceLink(screen));
  return [h("div.row", {}, button(_("Copy the link"), copy), replace), status];
}

/** `news` is said beside the private link. */
export function menu(screen: BoardContext, news?: string): Dialog {
  const { hosted, closed } = screen.board;
  const page = hosted ? screen.host.page : undefined;
  const files = downloads(screen);
  const room = section(
    _("This room"),
    languageMenu((language) => screen.order({ type: "configure", language })),
    !hosted && !closed && tunnelForm(screen),
    h(
      "div.row",
      {},
      page && button(_("All my rooms"), () => page.showFrontPage()),
      !closed && button(_("Close the room"), () => askToCloseRoom(screen)),
      page && button(_("Delete the room"), () => askToDelete(screen, page), DANGER),
    ),
  );
  const link = section(_("The private link"), ...privateLink(screen, news));
  return { title: _("Menu"), el: h("div.stack.menu", {}, files.el, link, room), draw: files.draw };
}
