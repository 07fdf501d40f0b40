/** The bar below the board, with the controls of whatever is going on. */

import { _ } from "../common/text";
import { viewsIn } from "../room/views";
import { button, h, set } from "../ui/dom";
import type { Part } from "../ui/part";
import { orderEndingRound } from "./confirm";
import type { BoardContext } from "./context";
import { freeRoundControls } from "./free-round";
import { roomSwitch } from "./header";
import { lessonOffer, planControls } from "./plan";
import { asleepNote } from "./players";
import type { Board } from "./protocol";
import { quizControls } from "./quiz";
import { pauseButton } from "./round";
import { slideControls } from "./slides";
import { roomView, screenView } from "./view-of";

function playingControls(screen: BoardContext): Part<Board> {
  const pause = pauseButton(screen);
  const end = button(_("End the round"), () => orderEndingRound(screen, { type: "end" }));
  return { el: h("div.row", {}, pause.el, end), draw: pause.draw };
}

const CONTROLS = {
  none: (): Part<Board> => ({ el: h("div"), draw() {} }),
  offer: lessonOffer,
  plan: planControls,
  free: freeRoundControls,
  playing: playingControls,
  quiz: quizControls,
  slides: slideControls,
};

function controlsFor({ board, wantsFreeRounds }: BoardContext): keyof typeof CONTROLS {
  const view = roomView(board);
  if (view === "closed") return "none";
  if (view === "quiz") return "quiz";
  if (board.plan.now && !board.closed) return "plan";
  if (board.round?.playing) return "playing";
  if (view === "table") return "none";
  if (view === "guess" || view === "slide" || view === "finish") return "slides";
  return wantsFreeRounds || board.rounds > 0 || board.may_show_scores ? "free" : "offer";
}

export function footer(screen: BoardContext, signal: AbortSignal): Part<Board> {
  const asleep = asleepNote(screen);
  const back = button(_("All tables"), () => screen.order({ type: "enlarge", table: null }));
  const xray = roomSwitch(screen, "xray", _("X-ray"));
  const ofTable = h("div.row", {}, back, xray);
  const place = h("div.current-controls");
  const show = viewsIn(place, signal);

  function draw(board: Board): void {
    const [view, controls] = [screenView(screen), controlsFor(screen)];
    const isBeforeRound = controls === "free" || (view === "lobby" && !board.closed);
    asleep.draw(isBeforeRound ? board.players : []);
    set(place, { "data-view": view });
    ofTable.hidden = view !== "table";
    set(xray, { "aria-checked": board.xray });
    show(controls, () => CONTROLS[controls](screen), board);
  }
  return { el: h("div", {}, asleep.el, h("div.bar.controls", {}, ofTable, place)), draw };
}
