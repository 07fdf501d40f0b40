/** The frame of every dialog. It covers the table alone: the notebook around it stays usable. */

import { SILENCE } from "../banners";
import { button, fill, h } from "../dom";
import type { Snapshot } from "../protocol";
import type { DialogName, Part, Table } from "../table";
import { icon } from "../widgets";
import { bayes } from "./bayes";
import { help } from "./help";
import { options } from "./options";
import { setup } from "./setup";

const DIALOGS: Record<DialogName, [title: string, build: (table: Table) => Part]> = {
  help: ["How to play", help],
  setup: ["Set up a new game", setup],
  options: ["Options", options],
  bayes: ["The Bayes table", bayes],
};

export function dialogs(table: Table): Part {
  const el = h("div.veil");
  const silence = h("p.problem.silence", {}, SILENCE);
  let content: Part | null = null;
  let opener: HTMLElement | null = null;

  // A stray click must not throw away a half-filled form.
  el.addEventListener(
    "click",
    ({ target }) => target === el && table.dialog !== "setup" && table.show(null),
  );

  function frame(name: DialogName): HTMLElement {
    const [title, build] = DIALOGS[name];
    const close = button(icon("close"), () => table.show(null), {
      class: "button quiet",
      "aria-label": "Close",
    });
    content = build(table);
    const head = h("div.head", {}, h("h2", { id: "dialog-title" }, title), close);
    return h(
      "div.dialog",
      { role: "dialog", "aria-labelledby": "dialog-title", "data-name": name, tabindex: -1 },
      head,
      silence,
      content.el,
    );
  }

  function draw(state: Snapshot): void {
    const name = table.dialog;
    const focused = (el.getRootNode() as ShadowRoot).activeElement as HTMLElement | null;
    el.hidden = !name;
    silence.hidden = !table.link.silent;
    if (!name) content = null;
    const changed = fill(el, name, () => [name && frame(name)]);
    content?.draw(state);
    if (!changed) return;
    (name ? (el.firstElementChild as HTMLElement) : opener)?.focus({ preventScroll: true });
    // On a phone, the side panel that opens one may be a screenful below it.
    el.firstElementChild?.scrollIntoView({ block: "nearest" });
    opener = name && focused;
  }

  return { el, draw };
}
