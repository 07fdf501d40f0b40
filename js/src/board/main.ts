/** The board's entry points: an anywidget, and the teacher's private page. */

import { rendering } from "../notebook/model";
import { isBrowserTooOld } from "../room/too-old";
import { inNotebook } from "./notebook";
import { asPage } from "./page";

const page = document.getElementById("doubt-board");
if (page && !isBrowserTooOld()) asPage(page);

export default { render: rendering(inNotebook) };
