/** What a phone keeps through a reload: its language, its room, its token and its results. */

import type { TakeHome } from "./protocol";
import { recall, remember } from "./storage";

const LANGUAGE = "doubt-room language";
const TOKEN_BYTES = 24;

export const chosenLanguage = (): string => recall("localStorage", LANGUAGE);

export const keepLanguage = (language: string): void =>
  remember("localStorage", LANGUAGE, language);

const tidied = (code: string): string => code.replace(/\s/g, "").toUpperCase();

export const codeInAddress = (): string =>
  tidied(new URLSearchParams(location.search).get("code") ?? "");

/** The id of the room that the address's code has led to before, or "". */
export const knownRoom = (): string => recall("localStorage", `doubt-room code ${codeInAddress()}`);

/** Puts the code in the address, so that a reload or a shared link leads to the same room. */
export function keepRoom(code: string, room: string): void {
  history.replaceState(null, "", `?code=${encodeURIComponent(tidied(code))}`);
  remember("localStorage", `doubt-room code ${tidied(code)}`, room);
}

/** The player's secret, or "". It is kept by room, since next week's may have the same address. */
export const tokenFor = (room: string): string => recall("localStorage", `doubt-room ${room}`);

export const keepToken = (room: string, token: string): void =>
  remember("localStorage", `doubt-room ${room}`, token);

/** The room's token, made if there is none. It is stored first, as a Join's answer may be lost. */
export function tokenToJoinWith(room: string): string {
  if (!tokenFor(room)) {
    const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
    keepToken(room, btoa(String.fromCharCode(...bytes)));
  }
  return tokenFor(room);
}

/** The results are personal, so they go when the tab does. */
const resultsKey = (): string => `doubt-room results ${codeInAddress()}`;

export const keptTakeHome = (): TakeHome | null =>
  JSON.parse(recall("sessionStorage", resultsKey()) || "null");

export const keepTakeHome = (page: TakeHome | null): void =>
  remember("sessionStorage", resultsKey(), JSON.stringify(page));
