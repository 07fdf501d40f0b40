/** The page's menu: all that the bar has no room for, and the link to this deal. */

import { _ } from "../common/text";
import type { Snapshot } from "../protocol";
import type { DialogName, Table } from "../table/state/table";
import { pauseButton, restoreButton, settingSwitch } from "../table/toolbar";
import { type Icon, icon, languageMenu, option } from "../ui/controls";
import { button, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import type { Connection } from "./connection";

/** A link to the deal on the table, to copy or to hand to the phone's own sharing. */
function sharing(connection: Connection): Part {
  const link = h("input", { type: "text", readonly: true, "aria-label": _("Link to this deal") });
  // `navigator.clipboard` is missing without HTTPS, and refused in most frames.
  const copy = button(_("Copy"), () => {
    link.select();
    write(copy, document.execCommand("copy") ? _("Copied") : _("Press Ctrl+C"));
  });
  const canShare = "share" in navigator && window.top === window;
  const share = button(_("Share"), () => navigator.share?.({ url: link.value }).catch(() => {}));
  const el = option(
    h("div.row.sharing", {}, link, copy, canShare && share),
    _("Try my deal: this link gives a friend the same cards, rules and opponents."),
  );
  function draw({ guide }: Snapshot): void {
    const query = connection.traits.link;
    const address = new URL(`?${query}`, location.href).href;
    if (link.value !== address) link.value = address;
    el.hidden = !query || Boolean(guide);
  }
  return { el, draw };
}

export function menu(table: Table, connection: Connection): Part {
  const entry = (picture: Icon, label: string, onClick: () => void): HTMLElement =>
    button([icon(picture), label], onClick);
  const opening = (name: DialogName, picture: Icon, label: string): HTMLElement =>
    entry(picture, label, () => table.show(name));
  function dealOfTheDay(): void {
    connection.send({ type: "follow", query: "day" });
    table.show(null);
  }
  const restore = restoreButton(table, "button", () => table.show(null));
  const coach = settingSwitch(table, "coach", _("Coach"));
  const xray = settingSwitch(table, "xray", _("X-ray"));
  const pause = pauseButton(table, "quiet");
  const share = sharing(connection);
  const unsaved = h(
    "p.problem",
    {},
    _(
      "This browser is keeping nothing, so your games and your record last only as long as this page. Options can download a game.",
    ),
  );
  const ownTab = h("a", { href: location.pathname, target: "_blank" }, _("Open in its own tab"));
  const el = h(
    "div.content.stack",
    {},
    unsaved,
    h(
      "div.entries",
      {},
      restore.el,
      opening("ladder", "ladder", _("Opponents")),
      opening("setup", "setup", _("Set up")),
      entry("day", _("Deal of the day"), dealOfTheDay),
      opening("help", "help", _("How to play")),
      opening("options", "options", _("Options")),
    ),
    h("div.row.switches", {}, coach.el, xray.el, pause.el),
    share.el,
    languageMenu((code) => table.host.change("language", code)),
    window.top !== window && ownTab,
  );

  function draw(state: Snapshot): void {
    for (const part of [restore, coach, xray, pause, share]) part.draw(state);
    set(unsaved, { hidden: connection.isStored });
  }

  return { el, draw };
}
