/** The dialogs of a screen that owns its table: a notebook's, or the page's. */

import { N_ } from "../../common/text";
import type { Dialogs } from "./dialogs";
import { ladder } from "./ladder";
import { options } from "./options";
import { setup } from "./setup";

export const OWNERS_DIALOGS: Dialogs = {
  setup: [N_("Set up a new game"), setup],
  options: [N_("Options"), options],
  ladder: [N_("Opponents"), ladder],
};
