/** The boards of hosted rooms that this browser has opened, since a lost link is a lost class. */

import { recall, remember } from "../room/storage";
import type { Board } from "./protocol";

/** With the path, since one host may serve several servers. */
const storageKey = (): string => `doubt-room boards ${location.pathname}`;

export interface RememberedBoard {
  room: string;
  token: string;
  code: string;
  players: number;
  /** When this browser first saw it, in milliseconds since 1970. */
  opened: number;
}

/** The latest first. */
export const rememberedBoards = (): RememberedBoard[] =>
  JSON.parse(recall("localStorage", storageKey()) || "[]");

const store = (boards: RememberedBoard[]): void =>
  remember("localStorage", storageKey(), JSON.stringify(boards));

/** Adds a room to the list, or brings it up to date. */
export function rememberRoom(latest: Omit<RememberedBoard, "opened">): void {
  const boards = rememberedBoards();
  const known = boards.find(({ room }) => room === latest.room);
  if (known?.token === latest.token && known.players === latest.players) return;
  if (known) Object.assign(known, latest);
  else boards.unshift({ ...latest, opened: Date.now() });
  store(boards);
}

export const rememberBoard = ({ room, invitation, players }: Board, token: string): void =>
  rememberRoom({ room, token, code: invitation.code, players: players.length });

export const forgetBoard = (room: string): void =>
  store(rememberedBoards().filter((board) => board.room !== room));
