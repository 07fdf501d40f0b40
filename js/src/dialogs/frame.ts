/** What every dialog has: a title, a button that closes it, and a Tab key that stays inside. */

import { icon } from "../controls";
import { button, h } from "../dom";
import { trapTab } from "../focus";
import { _ } from "../text";

export function dialogFrame(title: string, onClose: () => void, ...content: Node[]): HTMLElement {
  const close = button(icon("close"), onClose, { class: "button quiet", "aria-label": _("Close") });
  const dialog = h(
    "div.dialog",
    { role: "dialog", "aria-labelledby": "dialog-title", tabindex: -1 },
    h("div.head", {}, h("h2", { id: "dialog-title" }, title), close),
    ...content,
  );
  trapTab(dialog);
  return dialog;
}
