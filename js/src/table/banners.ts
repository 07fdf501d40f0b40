/** Messages that lie over the top of the table: errors, a lost kernel, and a game to resume. */

import { _ } from "../common/text";
import type { Failure, Resume, Snapshot } from "../protocol";
import { banner, dismiss, field, select, traceback } from "../ui/controls";
import { button, type Child, fill, h } from "../ui/dom";
import type { Part } from "../ui/part";
import type { Table } from "./state/table";
import { unfinishedGames } from "./unfinished-games";

const alert = (text: string, detail: Child, ...controls: Child[]): HTMLElement =>
  banner([h("p", {}, text), detail], controls, { role: "alert" });

export function banners(table: Table): Part {
  const el = h("div.banners");
  // The list starts with its first game alone, so that it does not cover the goal.
  let offering: "first" | "all" | "none" = "first";

  function failed({ seat, text, detail }: Failure): HTMLElement {
    if (!table.state.can.deal) return alert(text, null);
    const player = select(table.menu.players, table.menu.default_player, () => {});
    const goOn = button(_("Go on"), () =>
      table.act({ type: "replace", seat, player: player.value }),
    );
    return alert(text, traceback(detail), h("p.row", {}, field(_("Replace with"), player), goOn));
  }

  function offer({ text, games }: Resume): HTMLElement {
    const show = (which: typeof offering) => (): void => {
      offering = which;
      table.redraw();
    };
    const shown = offering === "all" ? games : games.slice(0, 1);
    const more =
      shown.length < games.length &&
      button(_("Show all {count}", { count: games.length }), show("all"), {
        class: "button quiet",
      });
    const title = h("p.row", {}, h("span", {}, text), more, dismiss(show("none")));
    return banner([title, unfinishedGames(table, shown)], [], {
      class: "banner offer",
      role: "status",
    });
  }

  function draw({ failure, notice, resume }: Snapshot): void {
    const { refusal, trouble } = table;
    const retry = (): unknown => table.act({ type: "ping" });
    fill(el, [failure, notice, refusal, trouble, resume, offering], () => [
      trouble && alert(trouble.text, null, trouble.canRetry && button(_("Try again"), retry)),
      resume?.prominent && offering !== "none" && offer(resume),
      failure && failed(failure),
      notice &&
        alert(
          notice.text,
          traceback(notice.detail),
          dismiss(() => table.act({ type: "dismiss" })),
        ),
      refusal &&
        refusal !== notice?.text &&
        alert(
          refusal,
          null,
          dismiss(() => table.update({ refusal: null })),
        ),
    ]);
  }

  return { el, draw };
}
