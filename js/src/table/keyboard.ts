/** One-key commands, and the strip that lists them. A control claims its key with `shortcut`. */

import { JOKER } from "../cards/names";
import { _, N_ } from "../common/text";
import type { Snapshot } from "../protocol";
import { type Attributes, fill, h } from "../ui/dom";
import { usable } from "../ui/focus";
import type { Part } from "../ui/part";
import type { Table } from "./state/table";

/** Every key and what it does. The strip lists the first few, and How to play lists them all. */
export const KEYS: [keys: string[], action: string][] = [
  [["←", "→"], N_("move")],
  [[N_("Space")], N_("select")],
  [["C"], N_("claim")],
  [["P"], N_("play")],
  [["D"], N_("doubt")],
  [["B"], N_("believe")],
  [["W"], N_("pause")],
  [["?"], N_("more")],
  [["Esc"], N_("deselect, then leave")],
  [["A", "2–9", "0", "J", "Q", "K", "*"], N_("select by rank (0 is Ten, * is Joker)")],
  [["S"], N_("pass")],
  [["−", "+"], N_("claim fewer or more cards")],
  [["U"], N_("undo")],
  [["H"], N_("hint")],
  [[",", "."], N_("step back or forward, or skip a reveal")],
  [["R"], N_("run or pause a replay")],
  [["N"], N_("start, or play again")],
  [["V"], N_("show or hide your hand on a shared screen")],
];
const ON_THE_STRIP = 9;
const WATCHING_KEYS: typeof KEYS = [
  [["W"], N_("pause")],
  [["."], N_("step")],
  [["U"], N_("undo")],
  [["?"], N_("more")],
  [["Esc"], N_("leave")],
];

const RANK_KEYS: Record<string, string> = { "0": "10", T: "10", "1": "A", "*": JOKER };
const SCROLLING = [" ", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

/** The attribute by which a key presses a control. */
export const shortcut = (key: string | null): Attributes => ({ "aria-keyshortcuts": key });

export const keyList = (keys: typeof KEYS): HTMLElement[] =>
  keys.map(([caps, action]) =>
    h("li", {}, ...caps.map((cap) => h("kbd", {}, _(cap))), ` ${_(action)}`),
  );

export function keyboard(table: Table, root: HTMLElement): Part {
  /** Presses the key's button, and returns whether there is one. Of choices it takes the next. */
  function press(key: string): boolean {
    const controls = usable(root, "[aria-keyshortcuts]").filter(
      (el) => el.getAttribute("aria-keyshortcuts") === key,
    );
    // Among several hands, the key only points: it must not show one to the wrong person.
    if (key === "V" && controls.length > 1) {
      const focused = controls.findIndex((control) => control.matches(":focus"));
      controls[(focused + 1) % controls.length]?.focus();
      return true;
    }
    const chosen = controls.findIndex((control) => control.matches('[aria-pressed="true"]'));
    controls[(chosen + 1) % controls.length]?.click();
    return controls.length > 0;
  }

  function pickRank(key: string): boolean {
    if (!/^[0-9ATJQK*]$/.test(key) || !usable(root, ".hand button").length) return false;
    table.selection.toggleRank(RANK_KEYS[key] ?? key, table.playOptions);
    table.redraw();
    return true;
  }

  /** Closes the dialog, or else clears the selection, or else leaves the table. */
  function backOut(): void {
    if (table.dialog) table.show(null);
    else if (table.selection.isEmpty) table.host.leave?.();
    else {
      table.selection.clear();
      table.redraw();
    }
  }

  /** Carries a key out, and returns whether the browser's own use of it must be prevented. */
  function handle(event: KeyboardEvent): boolean {
    const target = event.target as HTMLElement;
    if (event.key === "Escape") {
      // Held down, it would go on to leave the table.
      if (!event.repeat) backOut();
      return true;
    }
    // Held down, it would go on to press whatever takes its button's place.
    if (event.key === "Enter") return event.repeat;
    if (table.dialog || target.matches("select")) return false;
    if (SCROLLING.includes(event.key)) {
      // Space presses a button, and a slider or a scrolling panel has its own use for them all.
      if (event.key === " ") return target === root;
      if (target !== root && !target.matches("button")) return false;
      usable(root, '.hand [tabindex="0"]')[0]?.focus();
      return true;
    }
    const key = event.key.toUpperCase();
    if (key === "." && table.suspense) {
      table.endSuspense();
      return true;
    }
    if (key === "W" && table.isReplayRunning) {
      table.runReplay(false);
      return true;
    }
    return !event.repeat && (press(key) || pickRank(key));
  }

  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    if (handle(event)) event.preventDefault();
  });

  // The styles show one or the other, by where the focus is.
  const list = h("ul", { "aria-label": _("Keys") });
  const wayIn = h(
    "p.way-in",
    {},
    _("Keys go to the notebook. Click the table to play by keyboard."),
  );
  function draw(state: Snapshot): void {
    const watching = state.watching || state.out;
    fill(list, watching, () => keyList(watching ? WATCHING_KEYS : KEYS.slice(0, ON_THE_STRIP)));
  }
  return { el: h("div.keys", {}, list, table.host.leave && wayIn), draw };
}
