/** One-key commands, and the strip that lists them. A control claims its key with `shortcut`. */

import { JOKER } from "./cards/names";
import { type Attributes, fill, h } from "./dom";
import { isUsable, leave } from "./focus";
import type { Snapshot } from "./protocol";
import type { Part, Table } from "./table";

/** The strip lists the first few; How to play lists them all. */
export const KEYS: [keys: string[], action: string][] = [
  [["←", "→"], "move"],
  [["Space"], "select"],
  [["C"], "claim"],
  [["P"], "play"],
  [["D"], "doubt"],
  [["B"], "believe"],
  [["W"], "pause"],
  [["?"], "more"],
  [["Esc"], "leave"],
  [["A", "2–9", "0", "J", "Q", "K", "*"], "select by rank (0 is Ten, * is Joker)"],
  [["S"], "pass"],
  [["−", "+"], "claim fewer or more cards"],
  [["U"], "undo"],
  [["H"], "hint"],
  [[",", "."], "step back or forward, or skip a reveal"],
  [["R"], "run or pause a replay"],
  [["N"], "start, or play again"],
  [["V"], "show or hide your hand on a shared screen"],
];
const ON_THE_STRIP = 9;
const WATCHING_KEYS: typeof KEYS = [
  [["W"], "pause"],
  [["."], "step"],
  [["U"], "undo"],
  [["?"], "more"],
  [["Esc"], "leave"],
];

const RANK_KEYS: Record<string, string> = { "0": "10", T: "10", "1": "A", "*": JOKER };
const SCROLLING = [" ", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

export const shortcut = (key: string | null): Attributes => ({ "aria-keyshortcuts": key });

export const keyList = (keys: typeof KEYS): HTMLElement[] =>
  keys.map(([caps, action]) => h("li", {}, ...caps.map((cap) => h("kbd", {}, cap)), ` ${action}`));

export function keyboard(table: Table, root: HTMLElement): Part {
  const usable = (selector: string): HTMLElement[] =>
    [...root.querySelectorAll<HTMLElement>(selector)].filter(isUsable);

  /** Presses the key's button; in a group of choices, the one after the chosen one. */
  function press(key: string): boolean {
    const controls = usable("[aria-keyshortcuts]").filter((el) => el.ariaKeyShortcuts === key);
    // Among several hands, the key only points: it must not show one to the wrong person.
    if (key === "V" && controls.length > 1) {
      const focused = controls.findIndex((control) => control.matches(":focus"));
      controls[(focused + 1) % controls.length]?.focus();
      return true;
    }
    const chosen = controls.findIndex((control) => control.ariaPressed === "true");
    controls[(chosen + 1) % controls.length]?.click();
    return controls.length > 0;
  }

  function pickRank(key: string): boolean {
    if (!/^[0-9ATJQK*]$/.test(key) || !usable(".hand button").length) return false;
    table.selection.toggleRank(RANK_KEYS[key] ?? key, table.playOptions);
    table.redraw();
    return true;
  }

  function handle(event: KeyboardEvent): boolean {
    const target = event.target as HTMLElement;
    if (event.key === "Escape") {
      if (table.dialog) table.show(null);
      else leave(root);
      return true;
    }
    if (table.dialog || target.matches("select")) return false;
    if (SCROLLING.includes(event.key)) {
      if (target !== root && !(target.matches("button") && event.key !== " ")) return false;
      if (event.key !== " ") usable('.hand [tabindex="0"]')[0]?.focus();
      return true;
    }
    const key = event.key.toUpperCase();
    if (key === "." && table.suspense) {
      table.endSuspense();
      return true;
    }
    if (key === "W" && table.isReplayRunning) {
      table.roll(false);
      return true;
    }
    return !event.repeat && (press(key) || pickRank(key));
  }

  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    if (handle(event)) event.preventDefault();
  });

  const el = h("ul.keys", { "aria-label": "Keys" });
  function draw({ watching }: Snapshot): void {
    fill(el, watching, () => keyList(watching ? WATCHING_KEYS : KEYS.slice(0, ON_THE_STRIP)));
  }
  return { el, draw };
}
