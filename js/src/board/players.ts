/** What the teacher can do about players: rename, remove, bring back, and clear away. */

import { _, ngettext } from "../common/text";
import { checkbox, field, option } from "../ui/controls";
import { button, fill, h, write } from "../ui/dom";
import type { Part } from "../ui/part";
import { confirm, DANGER } from "./confirm";
import type { BoardContext, Dialog } from "./context";
import type { Board, BoardPlayer, GonePlayer, NamedPlayer } from "./protocol";

const MOST_NAMED = 6;

function askToRemove(screen: BoardContext, { id: player, name }: NamedPlayer): void {
  const erase = checkbox(_("Also erase their name from the data, for good"), () => {});
  async function remove(): Promise<void> {
    if (!(await screen.orderAndClose({ type: "remove", player, erase: erase.box.checked }))) return;
    // They may have been removed for their name, so it is not repeated.
    screen.offerUndo(_("A player was removed."), { type: "restore", player });
  }
  confirm(screen, {
    title: _("Remove {name}?", { name }),
    text: _(
      "A stand-in finishes their game, and their moves stay in the data. You can bring them back. Lock the room to keep them from joining again.",
    ),
    more: erase.el,
    yes: _("Remove"),
    onYes: remove,
  });
}

export function playerDialog(screen: BoardContext, who: BoardPlayer): Dialog {
  const { id: player, name } = who;
  const typed = h("input", {
    type: "text",
    required: true,
    maxlength: 100,
    "data-autofocus": true,
  });
  const submit = h("button.button", {}, _("Rename"));
  const rename = h("form.row", {}, field(_("New name"), typed), submit);
  rename.addEventListener("submit", (event) => {
    event.preventDefault();
    screen.orderAndClose({ type: "rename", player, name: typed.value });
  });
  const free = option(
    button(_("Free the seat"), () => screen.orderAndClose({ type: "free", player })),
    _("For a new phone: whoever next joins under this name takes the seat and its wins."),
  );
  const remove = button(_("Remove"), () => askToRemove(screen, who), DANGER);
  const isOpen = !screen.board.closed;
  const el = h("div.stack", {}, isOpen && rename, isOpen && free, h("div.row", {}, remove));
  return { title: name, el };
}

/** Lists those who were removed or cleared away. */
export function goneList(screen: BoardContext): Dialog {
  const list = h("ul.listing");
  function row({ id: player, name, erased }: GonePlayer): HTMLElement {
    const action = (label: string, run: () => unknown): HTMLElement =>
      button(label, run, { "aria-label": `${label}: ${name}` });
    const askToErase = (): void =>
      confirm(screen, {
        title: _("Erase the name of {name}?", { name }),
        text: _("Their moves stay in the data under a number. The name cannot be brought back."),
        yes: _("Erase the name"),
        onYes: () => screen.orderAndClose({ type: "remove", player, erase: true }),
      });
    const restore = (): unknown => screen.orderAndClose({ type: "restore", player });
    return h(
      "li",
      {},
      h("span", {}, name),
      !erased && action(_("Erase the name"), askToErase),
      !screen.board.closed && action(_("Bring back"), restore),
    );
  }
  const draw = ({ gone }: Board): unknown => fill(list, gone, () => gone.map(row));
  return { title: _("Those who have gone"), el: list, draw };
}

/** Names those of the players who would get no seat now. It is hidden while there are none. */
export function asleepNote(screen: BoardContext): Part<BoardPlayer[]> {
  const words = h("p", { role: "status" });
  const clear = button(_("Clear them away"), () => screen.order({ type: "clear_gone" }));
  const el = h("div.row.note", {}, words, clear);
  function draw(players: BoardPlayer[]): void {
    const asleep = players.filter(({ connected }) => !connected).map(({ name }) => name);
    const names = [...asleep.slice(0, MOST_NAMED), ...(asleep.length > MOST_NAMED ? ["…"] : [])];
    el.hidden = !asleep.length;
    write(
      words,
      ngettext(
        "{count} phone is asleep, and gets a seat only when it wakes: {names}",
        "{count} phones are asleep, and get seats only when they wake: {names}",
        asleep.length,
        { names: names.join(", ") },
      ),
    );
  }
  return { el, draw };
}
