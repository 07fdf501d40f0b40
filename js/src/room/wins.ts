/** A player's wins in words, for phones and for the board. */

import { ngettext } from "../common/text";

export const winsText = (wins: number): string => ngettext("{count} win", "{count} wins", wins);
