/** The Options dialog: settings that take effect at once, and saved games. */

import { _, N_ } from "../../common/text";
import type { Snapshot } from "../../protocol";
import { checkbox, filePicker, languageMenu, option } from "../../ui/controls";
import { button, type Child, fill, h, set, write } from "../../ui/dom";
import type { Part } from "../../ui/part";
import { SECONDS, secondsMenu, speedMenu } from "../actions/watch";
import { download, sendFile } from "../state/saved-games";
import type { Table } from "../state/table";
import { unfinishedGames } from "../unfinished-games";

const COUNTDOWNS = { 0: N_("Off"), 3: SECONDS, 5: SECONDS, 8: SECONDS, 15: SECONDS };

function fullScreen(table: Table, inside: HTMLElement): void {
  const { host } = inside.getRootNode() as ShadowRoot;
  if (document.fullscreenElement) document.exitFullscreen();
  else host.requestFullscreen();
  table.show(null);
}

function earlierGames(table: Table, games: string[]): Child[] {
  const entry = (game: string, index: number): HTMLElement => {
    const bringBack = async (): Promise<void> => {
      await table.act({ type: "restore", back: index + 1 });
      table.show(null);
    };
    const label = { "aria-label": _("Bring back {game}", { game }) };
    return h("li.row", {}, button(_("Bring back"), bringBack, label), h("span", {}, game));
  };
  return [
    h("p", {}, h("strong", {}, _("Earlier games at this table"))),
    h("ul.stack", {}, ...games.map(entry)),
  ];
}

export function options(table: Table): Part {
  const speed = speedMenu(table);
  const countdown = secondsMenu(table, "countdown", _("Countdown"), COUNTDOWNS);
  const guess = checkbox(_("Guess first"), (on) => table.host.change("guess_first", on));
  const xray = checkbox(_("X-ray"), (on) => table.host.change("xray", on));
  const save = button(_("Download"), () => download(table));
  const problem = h("p.problem", { role: "alert" });
  const earlier = h("div.stack");
  const picker = filePicker(async (file) => {
    const { error } = await sendFile(table, "open", file);
    if (error) write(problem, error);
    else table.show(null);
  });
  const enlarge = button(
    document.fullscreenElement ? _("Leave full screen") : _("Full screen"),
    () => fullScreen(table, el),
  );
  const el: HTMLElement = h(
    "div.content.stack",
    {},
    languageMenu((code) => table.host.change("language", code)),
    option(speed.el, _("How fast the bots move and the cards turn.")),
    option(
      countdown.el,
      _("When you could doubt but are not next, the table believes for you after this long."),
    ),
    option(
      guess.el,
      _("Give your own chance of a bluff before you see the coach’s, and keep score."),
    ),
    table.state.can.xray &&
      table.state.can.share &&
      option(xray.el, _("Shows everyone every card.")),
    document.fullscreenEnabled && option(enlarge, _("For a projector.")),
    option(
      h(
        "div.row",
        {},
        button(_("Open a saved game"), () => picker.click()),
        save,
        picker,
      ),
      _("The file keeps who sits where, and every card: reading it spoils a game in progress."),
    ),
    problem,
    option(
      button(_("Opponents"), () => table.show("ladder")),
      _("Six to beat, and your record against them."),
    ),
    earlier,
  );

  function draw(state: Snapshot): void {
    for (const part of [speed, countdown]) part.draw(state);
    guess.box.checked = table.setting("guess_first");
    xray.box.checked = table.setting("xray");
    const games = state.can.earlier;
    const { resume } = state;
    fill(earlier, [games, resume], () => [
      ...(games.length ? earlierGames(table, games) : []),
      resume && h("p", {}, h("strong", {}, resume.text)),
      resume && unfinishedGames(table, resume.games),
    ]);
    set(save, { disabled: !state.can.download });
  }

  return { el, draw };
}
