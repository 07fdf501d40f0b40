/** The table's dialogs. One covers the table alone: the notebook around it stays usable. */

import { _, N_ } from "../../common/text";
import type { Snapshot } from "../../protocol";
import { closeButton } from "../../ui/controls";
import { fill, h, set, write } from "../../ui/dom";
import { bringIntoView, focusedIn, focusGame, trapTab } from "../../ui/focus";
import type { Part } from "../../ui/part";
import type { DialogName, Table } from "../state/table";
import { bayes } from "./bayes";
import { help } from "./help";

type Dialog = [title: string, build: (table: Table) => Part];
export type Dialogs = Partial<Record<DialogName, Dialog>>;

const AT_EVERY_TABLE: Dialogs = {
  help: [N_("How to play"), help],
  bayes: [N_("The Bayes table"), bayes],
};

/** A dialog's frame, with a title and a button that closes it. Tab stays inside. */
export function dialogFrame(title: string, onClose: () => void, ...content: Node[]): HTMLElement {
  const dialog = h(
    "div.dialog",
    { role: "dialog", "aria-labelledby": "dialog-title", tabindex: -1 },
    h("div.head", {}, h("h2", { id: "dialog-title" }, title), closeButton(_("Close"), onClose)),
    ...content,
  );
  trapTab(dialog);
  return dialog;
}

export function dialogs(table: Table, root: HTMLElement, more: Dialogs): Part {
  const offered = { ...AT_EVERY_TABLE, ...more };
  const el = h("div.backdrop");
  const trouble = h("p.problem.trouble");
  let content: Part | null = null;
  let opener: { control: HTMLElement | null; scene: number } | null = null;

  // A stray click must not throw away a half-filled form.
  el.addEventListener("click", ({ target }) => {
    if (target === el && table.dialog !== "setup") table.show(null);
  });

  function frame(name: DialogName, [title, build]: Dialog): HTMLElement {
    content = build(table);
    const dialog = dialogFrame(_(title), () => table.show(null), trouble, content.el);
    set(dialog, { "data-name": name });
    return dialog;
  }

  /** Focuses the control that opened the dialog or, after a new deal, the game. */
  function giveFocusBack(scene: number): void {
    if (opener?.scene === scene) opener.control?.focus({ preventScroll: true });
    else if (opener) {
      focusGame(root);
      bringIntoView(root);
    }
    opener = null;
  }

  function draw(state: Snapshot): void {
    const name = table.dialog;
    if (name) opener ??= { control: focusedIn(el), scene: state.scene };
    el.hidden = !name;
    write(trouble, table.trouble?.text ?? "");
    if (!name) content = null;
    // After a change of language, the menu's new words arrive later than the rest.
    const words = name === "setup" && table.menu.house_rules;
    const changed = fill(el, [name, words], () => [
      name && offered[name] && frame(name, offered[name]),
    ]);
    content?.draw(state);
    if (!changed) return;
    const dialog = el.firstElementChild as HTMLElement | null;
    dialog?.focus({ preventScroll: true });
    // On a phone, the side panel that opens one may be a screenful below it.
    dialog?.scrollIntoView({ block: "nearest" });
    if (!dialog) giveFocusBack(state.scene);
  }

  return { el, draw };
}
