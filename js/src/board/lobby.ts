/** The board's lobby: how to join, the players, and the dialog that manages one of them. */

import { _, ngettext } from "../common/text";
import { winsText } from "../room/wins";
import { field, option, select } from "../ui/controls";
import { button, type Child, fill, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import type { BoardContext } from "./context";
import { buttonGrid, fittedName } from "./grid";
import type { Board, BoardIntent, BoardPlayer } from "./protocol";

const NAME_CELL = [8.6, 1.7] as const;
/** The parts that an address may wrap between: "https://example.org", ":8765" and "/doubt". */
const ADDRESS_PARTS = /^\w+:\/\/[^/:]*|.[^/:]*/g;

export function invitation({ invitation: { qr, url, address, code }, locked }: Board): Child[] {
  if (locked) return [h("p.locked", {}, _("The room is locked."))];
  const parts = (address.match(ADDRESS_PARTS) ?? []).map((part) => h("span", {}, part));
  return [
    h("img", { src: qr, alt: _("QR code for {url}", { url }) }),
    h("p.address", { "--letters": address.length }, ...parts),
    h("p.room-code", {}, h("small", {}, _("Code")), " ", h("strong", {}, code)),
  ];
}

function absence({ freed, connected, away, simulated }: BoardPlayer): string {
  if (simulated) return _("simulated");
  if (freed) return _("seat free");
  if (!connected) return _("offline");
  return away ? _("away") : "";
}

function drawPlayer(el: HTMLElement, player: BoardPlayer): void {
  const { name, wins, simulated } = player;
  const note = absence(player);
  set(el, { "data-absent": Boolean(note) && !simulated, title: note ? `${name}: ${note}` : name });
  const won = { role: "img", "aria-label": winsText(wins) };
  fill(el, [name, wins, note], () => [
    fittedName(name),
    note && !simulated && h("small", {}, note),
    wins > 0 && h("span.tag.warning", won, String(wins)),
  ]);
}

function manage(screen: BoardContext, { id: player, name }: BoardPlayer): void {
  const problem = h("p.problem", { role: "alert" });
  async function carryOut(intent: BoardIntent): Promise<void> {
    const { error, stale } = await screen.requests.send(intent);
    if (error) write(problem, error);
    else if (!stale) screen.closeDialog();
  }
  const typed = h("input", { type: "text", required: true, maxlength: 100 });
  const rename = h(
    "form.row",
    {},
    field(_("New name"), typed),
    h("button.button", {}, _("Rename")),
  );
  rename.addEventListener("submit", (event) => {
    event.preventDefault();
    carryOut({ type: "rename", player, name: typed.value });
  });
  screen.openDialog(
    name,
    rename,
    problem,
    option(
      button(_("Free the seat"), () => carryOut({ type: "free", player })),
      _("For a new phone: whoever next joins under this name takes the seat and its wins."),
    ),
    option(
      button(_("Remove"), () => carryOut({ type: "remove", player }), { class: "button danger" }),
      _("A stand-in finishes the game. Lock the room to keep them from joining again."),
    ),
  );
}

export function lobby(screen: BoardContext): Part<Board> {
  const ways = h("div.invitation");
  const reach = h("div.reach.stack");
  const count = h("h2", { "aria-live": "polite" });
  const advice = h("div.stack.tips");
  const names = buttonGrid<BoardPlayer>(
    _("Players"),
    ({ id }) => id,
    drawPlayer,
    (player) => manage(screen, player),
  );
  const el = h(
    "div.lobby",
    {},
    h("div.stack", {}, ways, reach),
    h("div.roster.baize", {}, count, advice, names.el),
  );

  function draw(board: Board): void {
    const { players, invitation: invited } = board;
    const addresses = invited.addresses.map(({ host, label }) => ({ key: host, title: label }));
    const choose = (host: string): unknown => screen.order({ type: "address", host });
    fill(ways, [invited.url, board.locked], () => invitation(board));
    fill(reach, [invited.reach, addresses, invited.host], () => [
      h("p.muted", {}, invited.reach),
      addresses.length > 1 &&
        field(_("Address"), select(addresses, invited.host, choose, { id: "address" })),
    ]);
    const joined = ngettext("{count} player", "{count} players", players.length);
    write(count, players.length ? joined : _("Scan the code, or type the address."));
    fill(advice, invited.advice, () => [
      invited.advice.length > 0 && h("strong", {}, _("If nobody can join:")),
      ...invited.advice.map((tip) => h("p", {}, tip)),
    ]);
    advice.hidden = players.length > 0;
    names.draw(players, ...NAME_CELL);
  }
  return { el, draw };
}
