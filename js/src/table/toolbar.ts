/** The bar above the felt. */

import { _ } from "../common/text";
import type { Snapshot } from "../protocol";
import { type Icon, icon, toggle } from "../ui/controls";
import { type Attributes, button, fill, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import { shortcut } from "./keyboard";
import type { Table } from "./state/table";

const OPENS = { "aria-haspopup": "dialog" };

const labelled = (name: Icon, label: string): Node[] => [icon(name), h("span.label", {}, label)];

export function tool(
  name: Icon,
  label: string,
  onClick: () => void,
  more: Attributes = {},
): HTMLButtonElement {
  return button(labelled(name, label), onClick, {
    class: "button quiet tool",
    title: label,
    ...more,
  });
}

export function pauseButton(table: Table, className: string): Part {
  const flip = (): void => table.host.change("paused", !table.setting("paused"));
  const el = button(null, flip, { class: `button pause ${className}`, ...shortcut("W") });
  function draw(): void {
    const paused = table.setting("paused");
    fill(el, paused, () =>
      paused ? labelled("play", _("Resume")) : labelled("pause", _("Pause")),
    );
    set(el, { "data-paused": paused });
  }
  return { el, draw };
}

/** The way back to the game that left the table last. It is hidden while there is none. */
export function restoreButton(table: Table, className: string, onRestore?: () => void): Part {
  function restore(): void {
    table.act({ type: "restore" });
    onRestore?.();
  }
  const el = button(null, restore, { class: className });
  function draw({ can }: Snapshot): void {
    el.hidden = !can.restore;
    fill(el, can.restore, () => [icon("undo"), can.restore]);
  }
  return { el, draw };
}

export function settingSwitch(table: Table, name: "coach" | "xray", label: string): Part {
  const el = toggle(label, () => table.host.change(name, !table.setting(name)));
  return { el, draw: () => set(el, { "aria-checked": table.setting(name) }) };
}

export function toolbar(table: Table): Part {
  const title = h("strong.title.one-line");
  const pause = pauseButton(table, "quiet tool");
  const undo = tool("undo", _("Undo"), () => table.act({ type: "undo" }), shortcut("U"));
  const hint = tool("hint", _("Hint"), () => table.hint(), shortcut("H"));
  const coach = settingSwitch(table, "coach", _("Coach"));
  const xray = settingSwitch(table, "xray", _("X-ray"));
  const setUp = tool("setup", _("Set up"), () => table.show("setup"), {
    ...OPENS,
    title: _("Set up a new game"),
  });
  const menus = [
    tool("help", _("How to play"), () => table.show("help"), { ...OPENS, ...shortcut("?") }),
    tool("ladder", _("Opponents"), () => table.show("ladder"), {
      ...OPENS,
      class: "button quiet tool opponents",
    }),
    setUp,
    tool("options", _("Options"), () => table.show("options"), OPENS),
  ];
  const group = (...tools: HTMLElement[]): HTMLElement => h("div.tools", {}, ...tools);
  const el = h(
    "div.toolbar",
    {},
    title,
    group(pause.el, undo, hint),
    group(coach.el, xray.el),
    group(...menus),
  );

  function draw(state: Snapshot): void {
    write(title, state.rules.name);
    for (const part of [pause, coach, xray]) part.draw(state);
    set(pause.el, { hidden: state.watching || (state.out && !state.result) });
    // Among several people, one stray click would give every hand away. Options still has it.
    xray.el.hidden = !state.can.xray || (state.can.share && !state.xray && !state.result);
    setUp.hidden = !state.can.deal;
    set(undo, { disabled: !state.can.undo });
    set(hint, { disabled: !state.can.hint, hidden: state.watching });
  }

  return { el, draw };
}
