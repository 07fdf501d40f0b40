/** The bar above the page's felt: whose turn it is, and the tools that the screen has room for. */

import { _ } from "../common/text";
import type { Snapshot } from "../protocol";
import { shortcut } from "../table/keyboard";
import { panelButton } from "../table/side/opener";
import type { DialogName, Table } from "../table/state/table";
import { pauseButton, settingSwitch, tool } from "../table/toolbar";
import type { Icon } from "../ui/controls";
import { type Attributes, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import type { Connection } from "./connection";

function statusOf({ suspense, isPanelOpen }: Table, state: Snapshot): string {
  if (suspense) return _("Truth or bluff?");
  // The open panel covers the claim.
  return isPanelOpen && state.claim?.open ? state.headline : state.status;
}

/** "Cheat · Rebel" */
function matchup({ rules, seats }: Snapshot, isDaily: boolean): string {
  const rivals = new Set(seats.filter(({ human }) => !human).map(({ player }) => player));
  return [isDaily ? _("Deal of the day") : rules.name, ...(rivals.size === 1 ? rivals : [])].join(
    " · ",
  );
}

export function bar(table: Table, connection: Connection): Part {
  const opening = (name: DialogName, icon: Icon, label: string, more?: Attributes): HTMLElement =>
    tool(icon, label, () => table.show(name), { "aria-haspopup": "dialog", ...more });
  const status = h("strong");
  const game = h("small.one-line");
  const undo = tool("undo", _("Undo"), () => table.act({ type: "undo" }), shortcut("U"));
  const hint = tool("hint", _("Hint"), () => table.hint(), shortcut("H"));
  const pause = pauseButton(table, "quiet tool");
  const panel = panelButton(table);
  const coach = settingSwitch(table, "coach", _("Coach"));
  const onWideScreens = h(
    "div.wide",
    {},
    coach.el,
    opening("ladder", "ladder", _("Opponents")),
    opening("setup", "setup", _("Set up")),
    opening("help", "help", _("How to play"), shortcut("?")),
  );
  const el = h(
    "div.turn-bar",
    {},
    h("p", {}, status, game),
    pause.el,
    undo,
    hint,
    panel.el,
    onWideScreens,
    opening("menu", "menu", _("Menu")),
  );
  let wasFinished = false;

  function draw(state: Snapshot): void {
    const { guide, can, finished, watching } = state;
    if (wasFinished && !finished) table.isPanelOpen = false;
    wasFinished = finished;
    for (const part of [pause, panel, coach]) part.draw(state);
    write(status, statusOf(table, state));
    const title = guide ? state.rules.name : matchup(state, connection.traits.is_daily);
    write(game, connection.isStored ? title : _("Not saved: {game}", { game: title }));
    set(el, {
      "data-asked": Boolean(state.turn || state.guess?.asking),
      "data-panel-open": table.isPanelOpen,
    });
    set(pause.el, { hidden: Boolean(guide) || watching || (finished && !table.setting("paused")) });
    set(undo, { hidden: Boolean(guide), disabled: !can.undo });
    set(hint, { hidden: Boolean(guide) || watching || finished, disabled: !can.hint });
  }

  return { el, draw };
}
