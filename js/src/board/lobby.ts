/** The board's lobby: how to join, beside the names of those who have. */

import { _, ngettext } from "../common/text";
import { winsText } from "../room/wins";
import { field, select } from "../ui/controls";
import { button, type Child, fill, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import type { BoardContext } from "./context";
import { buttonGrid, fittedName } from "./grid";
import { invitation, invitationKey, waysOut } from "./invitation";
import { goneList, playerDialog } from "./players";
import type { Board, BoardPlayer, Invitation } from "./protocol";

const NAME_CELL = [8.6, 1.7] as const;

function absence({ freed, connected, away, simulated }: BoardPlayer): string {
  if (simulated) return _("simulated");
  if (freed) return _("seat free");
  if (!connected) return _("asleep");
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

/** Who can reach the room, with a choice of address where the computer has several. */
function reachOf(screen: BoardContext, { reach, addresses, host }: Invitation): Child[] {
  const options = addresses.map((address) => ({ key: address.host, title: address.label }));
  const choose = (host: string): unknown => screen.order({ type: "address", host });
  return [
    h("p.muted", {}, reach),
    options.length > 1 && field(_("Address"), select(options, host, choose, { id: "address" })),
  ];
}

function heading({ players, invitation, closed }: Board): string {
  const isInviting = !players.length && !invitation.is_unreachable && !closed;
  if (isInviting) return _("Scan the code, or type the address.");
  return ngettext("{count} player", "{count} players", players.length);
}

export function lobby(screen: BoardContext): Part<Board> {
  const ways = h("div.invitation");
  const reach = h("div.reach.stack");
  const count = h("h2", { "aria-live": "polite" });
  const gone = button(null, () => screen.openDialog(() => goneList(screen)));
  const advice = h("div.stack.tips");
  const names = buttonGrid<BoardPlayer>(
    _("Players"),
    ({ id }) => id,
    drawPlayer,
    (player) => screen.openDialog(() => playerDialog(screen, player)),
  );
  const el = h(
    "div.lobby",
    {},
    h("div.stack", {}, ways, reach),
    h("div.roster.baize", {}, h("div.row", {}, count, gone), advice, names.el),
  );

  function draw(board: Board): void {
    const { players, invitation: invited } = board;
    const { is_unreachable: isUnreachable } = invited;
    fill(ways, invitationKey(board), () => invitation(board));
    fill(reach, [invited.reach, invited.addresses, invited.host], () =>
      isUnreachable ? waysOut(screen, invited) : reachOf(screen, invited),
    );
    set(reach, { hidden: board.closed, "data-unreachable": isUnreachable });
    write(count, heading(board));
    write(gone, ngettext("{count} has gone", "{count} have gone", board.gone.length));
    gone.hidden = !board.gone.length;
    fill(advice, invited.advice, () => [
      h("strong", {}, _("If nobody can join:")),
      ...invited.advice.map((tip) => h("p", {}, tip)),
    ]);
    advice.hidden = !invited.advice.length || players.length > 0 || isUnreachable;
    // Missed turns matter only until the round ends.
    const isPlaying = Boolean(board.round?.playing);
    const shown = players.map((player) => ({ ...player, away: player.away && isPlaying }));
    names.draw(shown, ...NAME_CELL);
  }
  return { el, draw };
}
