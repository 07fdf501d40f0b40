/** Messages that lie over the top of the table: errors, and a kernel that has fallen silent. */

import { field, icon, select, traceback } from "./controls";
import { button, type Child, fill, h } from "./dom";
import type { Snapshot } from "./protocol";
import type { Part, Table } from "./table";
import { _ } from "./text";

const banner = (text: string, detail: Child, ...controls: Child[]): HTMLElement =>
  h("div.banner", { role: "alert" }, h("div", {}, h("p", {}, text), detail), ...controls);

const dismiss = (onClick: () => void): HTMLElement =>
  button(icon("close"), onClick, { "aria-label": _("Dismiss"), class: "button quiet" });

export function banners(table: Table): Part {
  const el = h("div.banners");

  function failed({ seat, text, detail }: NonNullable<Snapshot["failure"]>): HTMLElement {
    const { players } = table.menu;
    const first = players.find(({ key }) => key === "counter") ?? players[0];
    const player = select(players, first?.key ?? "", () => {});
    const goOn = button(_("Go on"), () =>
      table.act({ type: "replace", seat, player: player.value }),
    );
    return banner(text, traceback(detail), h("p.row", {}, field(_("Replace with"), player), goOn));
  }

  function forgetRefusal(): void {
    table.refusal = null;
    table.redraw();
  }

  function draw(state: Snapshot): void {
    const { failure, notice } = state;
    const { refusal } = table;
    const silence = table.requests.silent && table.host.explainSilence(state);
    fill(el, [failure, notice, refusal, silence], () => [
      silence &&
        banner(
          silence,
          null,
          button(_("Try again"), () => table.act({ type: "ping" })),
        ),
      failure && failed(failure),
      notice &&
        banner(
          notice.text,
          traceback(notice.detail),
          dismiss(() => table.act({ type: "dismiss" })),
        ),
      refusal && refusal !== notice?.text && banner(refusal, null, dismiss(forgetRefusal)),
    ]);
  }

  return { el, draw };
}
