/** The new game dialog's players: how many, how strong, and who sits where. */

import { button, fill, h, range, set, write } from "../dom";
import type { Setup } from "../protocol";
import { field, input, select } from "../widgets";
import { type Draft, type Section, section } from "./draft";

const HUMAN = "human";

function seatRow(draft: Draft, seat: Setup["seats"][number], index: number): Section {
  const { menu, changed } = draft;
  const name = input(
    { type: "text", value: seat.name, autocomplete: "off", "aria-label": `Name at seat ${index}` },
    ({ value }) => {
      seat.name = value;
      changed();
    },
  );
  const choose = (key: string): void => {
    seat.player = key;
    changed();
  };
  const player = select(menu.players, seat.player, choose, {
    "aria-label": `Player at seat ${index}`,
  });
  const note = h("p.muted");

  function refresh(): void {
    player.value = seat.player;
    set(name, { placeholder: draft.names[index] });
    write(note, menu.players.find(({ key }) => key === seat.player)?.text ?? "");
  }

  return { el: h("li", {}, name, player, note), refresh };
}

export function seating(draft: Draft): Section {
  const { menu, setup, changed } = draft;
  const bots = (): Setup["seats"] => setup.seats.filter(({ player }) => player !== HUMAN);
  const list = h("ol.seating");
  let rows: Section[] = [];

  function resize(count: string): void {
    const player = bots().at(-1)?.player ?? menu.levels[0]?.player ?? HUMAN;
    setup.seats = range(Number(count)).map((index) => setup.seats[index] ?? { player, name: "" });
    changed();
  }

  const counts = range(menu.max_players + 1)
    .slice(menu.min_players)
    .map((count) => ({ key: String(count), title: String(count) }));
  const levels = menu.levels.map(({ title, text, player }) => {
    const choose = (): void => {
      for (const seat of bots()) seat.player = player;
      changed();
    };
    return { player, el: button(title, choose, { title: text }) };
  });

  function refresh(): void {
    fill(list, setup.seats.length, () => {
      rows = setup.seats.map((seat, index) => seatRow(draft, seat, index));
      return rows.map((row) => row.el);
    });
    for (const row of rows) row.refresh();
    for (const { player, el } of levels) {
      const chosen = bots().length > 0 && bots().every((seat) => seat.player === player);
      set(el, { "aria-pressed": chosen, disabled: !bots().length });
    }
  }

  const level =
    levels.length > 0 &&
    h("div.segments", { role: "group", "aria-label": "Level" }, ...levels.map(({ el }) => el));
  const top = h(
    "div.row",
    {},
    field("Players", select(counts, String(setup.seats.length), resize)),
    level,
  );
  return { el: section("Seats", top, list), refresh };
}
