/** Messages that lie over the top of the table: errors, and a kernel that has fallen silent. */

import { button, type Child, fill, h } from "./dom";
import type { Snapshot } from "./protocol";
import type { Part, Table } from "./table";
import { field, icon, select, traceback } from "./widgets";

export const SILENCE =
  "The kernel is not answering. If a cell is running, the game goes on when it ends. " +
  "If the kernel was restarted, run the table’s cell again.";

const banner = (text: string, detail: Child, ...controls: Child[]): HTMLElement =>
  h("div.banner", { role: "alert" }, h("div", {}, h("p", {}, text), detail), ...controls);

const dismiss = (onClick: () => void): HTMLElement =>
  button(icon("close"), onClick, { "aria-label": "Dismiss", class: "button quiet" });

export function banners(table: Table): Part {
  const el = h("div.banners");

  function failed({ seat, text, detail }: NonNullable<Snapshot["failure"]>): HTMLElement {
    const { players } = table.menu;
    const first = players.find(({ key }) => key === "counter") ?? players[0];
    const player = select(players, first?.key ?? "", () => {});
    const goOn = button("Go on", () => table.act({ type: "replace", seat, player: player.value }));
    return banner(text, traceback(detail), h("p.row", {}, field("Replace with", player), goOn));
  }

  function forgetRefusal(): void {
    table.refusal = null;
    table.redraw();
  }

  function draw({ failure, notice }: Snapshot): void {
    const { refusal, link } = table;
    fill(el, [failure, notice, refusal, link.silent], () => [
      link.silent &&
        banner(
          SILENCE,
          null,
          button("Try again", () => table.act({ type: "ping" })),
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
