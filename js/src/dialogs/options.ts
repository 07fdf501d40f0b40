/** Settings that take effect at once, and saved games. */

import { secondsMenu, speedMenu } from "../dock/watch";
import { button, type Child, fill, h, set, write } from "../dom";
import { download, open } from "../host/files";
import type { Snapshot } from "../protocol";
import type { Part, Table } from "../table";
import { input } from "../widgets";

const COUNTDOWNS = { 0: "Off", 2: "2 s", 3: "3 s", 5: "5 s", 10: "10 s" };

const option = (control: HTMLElement, note: string): HTMLElement =>
  h("div.option", {}, control, h("p.muted", {}, note));

function fullScreen(table: Table, inside: HTMLElement): void {
  const { host } = inside.getRootNode() as ShadowRoot;
  if (document.fullscreenElement) document.exitFullscreen();
  else host.requestFullscreen();
  table.show(null);
}

function earlierGames(table: Table, games: string[]): Child[] {
  const entry = (game: string, index: number): HTMLElement => {
    const bringBack = (): void => {
      table.act({ type: "restore", back: index + 1 });
      table.show(null);
    };
    const label = { "aria-label": `Bring back ${game}` };
    return h("li.row", {}, button("Bring back", bringBack, label), h("span", {}, game));
  };
  return [
    h("p", {}, h("strong", {}, "Earlier games at this table")),
    h("ul.stack", {}, ...games.map(entry)),
  ];
}

export function options(table: Table): Part {
  const speed = speedMenu(table);
  const countdown = secondsMenu(table, "countdown", "Countdown", COUNTDOWNS);
  const guess = input({ type: "checkbox" }, ({ checked }) => table.change("guess_first", checked));
  const save = button("Download", () => download(table));
  const problem = h("p.problem", { role: "alert" });
  const earlier = h("div.stack");
  const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  const enlarge = button(document.fullscreenElement ? "Leave full screen" : "Full screen", () =>
    fullScreen(table, el),
  );
  const el: HTMLElement = h(
    "div.content.stack",
    {},
    option(speed.el, "How fast the bots move and the cards turn."),
    option(
      countdown.el,
      "When you could doubt but are not next, the table believes for you after this long.",
    ),
    option(
      h("label.check", {}, guess, "Guess first"),
      "Give your own chance of a bluff before you see the coach’s, and keep score.",
    ),
    document.fullscreenEnabled && option(enlarge, "For a projector."),
    option(
      h(
        "div.row",
        {},
        button("Open a saved game", () => picker.click()),
        save,
        picker,
      ),
      "A game can be downloaded once it is over.",
    ),
    problem,
    earlier,
  );

  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const error = await open(table, file);
    // Otherwise the same file, once mended, could not be chosen again.
    picker.value = "";
    if (error) write(problem, error);
    else table.show(null);
  });

  function draw(state: Snapshot): void {
    for (const part of [speed, countdown]) part.draw(state);
    guess.checked = table.setting("guess_first");
    const games = state.can.earlier;
    fill(earlier, games, () => (games.length ? earlierGames(table, games) : []));
    set(save, { disabled: !state.can.download });
  }

  return { el, draw };
}
