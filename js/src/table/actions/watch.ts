/** The controls for watching bots play: Pause, Step, the speed, and whose hand is shown. */

import { _, N_ } from "../../common/text";
import type { Snapshot } from "../../protocol";
import { field, icon, select } from "../../ui/controls";
import { button, fill, h, set } from "../../ui/dom";
import type { Part } from "../../ui/part";
import { shortcut } from "../keyboard";
import type { Table } from "../state/table";
import { pauseButton } from "../toolbar";

export const SECONDS = N_("{seconds} s");
const SPEEDS = {
  2: N_("Slow"),
  1: N_("Normal"),
  0.5: N_("Quick"),
  0.2: N_("Fast"),
  0: N_("Instant"),
};

/** A menu for a number of seconds. A value set from Python joins the usual ones. */
export function secondsMenu(
  table: Table,
  name: "pace" | "countdown",
  label: string,
  usual: Record<number, string>,
): Part {
  const el = h("span");
  function draw(): void {
    const now = table.setting(name);
    const options = Object.entries({ [now]: SECONDS, ...usual })
      .map(([key, title]) => ({ key, title: _(title, { seconds: key }) }))
      .sort((a, b) => Number(b.key) - Number(a.key));
    const change = (key: string): void => table.host.change(name, Number(key));
    fill(el, options, () => [field(label, select(options, String(now), change))]);
    const menu = el.querySelector("select");
    if (menu && menu.value !== String(now)) menu.value = String(now);
  }
  return { el, draw };
}

export const speedMenu = (table: Table): Part => secondsMenu(table, "pace", _("Speed"), SPEEDS);

export function pointOfView(table: Table): Part {
  const el = h("span");
  const look = (key: string): unknown =>
    table.act(key ? { type: "view_from", seat: Number(key) } : { type: "veil" });

  function draw({ seats, seat, hand, xray, can }: Snapshot): void {
    const isShared = can.share && !xray;
    const options = seats.map(({ name }, index) => ({ key: String(index), title: name }));
    if (isShared) options.unshift({ key: "", title: _("Nobody") });
    const chosen = hand ? String(seat) : "";
    el.hidden = !can.view_from;
    fill(el, [options, chosen], () => [
      field(_("View from"), select(options, chosen, look, { id: "view-from" })),
    ]);
  }
  return { el, draw };
}

export function watchControls(table: Table): Part {
  const step = (): void => {
    table.host.change("paused", true);
    table.act({ type: "step", manual: true });
  };
  const pause = pauseButton(table, "primary");
  const speed = speedMenu(table);
  const view = pointOfView(table);
  const stepper = button([icon("forward"), _("Step")], step, shortcut("."));
  set(pause.el, { "data-autofocus": true });
  const el = h("div.row.watch", {}, pause.el, stepper, speed.el, view.el);

  function draw(state: Snapshot): void {
    const replaying = Boolean(state.timeline?.replaying);
    const isIdle = state.watching || (state.out && !table.host.isServed);
    const live = isIdle && !state.intro?.waiting && !state.result && !replaying;
    el.hidden = !(live || replaying || state.can.view_from) || Boolean(state.guess?.asking);
    for (const part of [pause, speed, view]) part.draw(state);
    set(el, { "data-live": live });
    for (const control of [pause.el, stepper]) control.hidden = !live;
    speed.el.hidden = !(live || replaying);
  }

  return { el, draw };
}
