/** The lesson's plan on the board: its offer, its controls, and the list of its steps. */

import { _ } from "../common/text";
import { button, fill, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import { askToCloseRoom, MAIN, orderEndingRound } from "./confirm";
import type { BoardContext, Dialog } from "./context";
import type { Board, Plan, PlanStep } from "./protocol";
import { pauseButton } from "./round";

/** The index of the step that the lesson is at, or -1 outside the plan. */
const indexNow = ({ steps, now }: Plan): number => steps.findIndex(({ key }) => key === now?.step);

function lessonTitle({ steps }: Plan): string {
  const minutes = steps.reduce((sum, step) => sum + step.minutes, 0);
  return _("The lesson, in about {minutes} minutes", { minutes });
}

export function lessonOffer(screen: BoardContext): Part<Board> {
  const { plan } = screen.board;
  const steps = plan.steps.map(({ title }) => title).join(" · ");
  const about = h("div.says", {}, h("p.ask", {}, lessonTitle(plan)), h("p.muted", {}, steps));
  const free = button(_("Free rounds and quiz"), () => {
    screen.wantsFreeRounds = true;
    screen.redraw();
  });
  const begin = (): unknown => screen.order({ type: "plan", step: plan.steps[0]?.key ?? null });
  const el = h("div.row", {}, about, free, button(_("Begin the lesson"), begin, MAIN));
  return { el, draw() {} };
}

export function planControls(screen: BoardContext): Part<Board> {
  const place = (): string => screen.board.plan.now?.place ?? "";
  function goOn(): void {
    if (screen.board.plan.now?.next) orderEndingRound(screen, { type: "go_on", place: place() });
    else askToCloseRoom(screen);
  }
  const steps = button(null, () => screen.openDialog(() => stepList(screen)), {
    "aria-haspopup": "dialog",
  });
  const ask = h("p.says.ask", { "aria-live": "polite" });
  const back = button(_("Back"), () => screen.order({ type: "go_back", place: place() }));
  const pause = pauseButton(screen);
  const next = button(null, goOn, MAIN);

  function draw(board: Board): void {
    const { plan } = board;
    if (!plan.now) return;
    const count = { number: indexNow(plan) + 1, total: plan.steps.length };
    write(steps, _("Step {number} of {total}", count));
    write(ask, plan.now.ask);
    set(back, { hidden: !plan.now.may_go_back });
    pause.draw(board);
    write(next, plan.now.next ?? _("Close the room"));
    // A round ends by itself, so nothing should invite the teacher to cut it short.
    next.classList.toggle("primary", !plan.now.ends_round);
  }
  return { el: h("div.row", {}, ask, steps, back, pause.el, next), draw };
}

/** Lists the plan's steps, to begin at one, repeat it or skip to it. */
export function stepList(screen: BoardContext): Dialog {
  const list = h("ol.listing");
  const leave = button(_("Leave the lesson"), () => {
    screen.wantsFreeRounds = true;
    screen.orderAndClose({ type: "plan", step: null });
  });
  const forWhat = h("p.muted", {}, _("For free rounds, the quiz and every slide."));
  const leaving = h("div.row", {}, leave, forWhat);

  function row({ key, title, minutes }: PlanStep, index: number, now: number): HTMLElement {
    const inPlan = index > now ? _("Skip to it") : _("Repeat");
    const action = now < 0 ? _("Begin here") : inPlan;
    const go = (): void => orderEndingRound(screen, { type: "plan", step: key });
    return h(
      "li",
      { "aria-current": index === now ? "step" : null },
      h("span", {}, `${index + 1}. ${title}`),
      h("small.muted", {}, _("{minutes} min", { minutes })),
      button(action, go, { "aria-label": `${action}: ${title}` }),
    );
  }
  function draw({ plan }: Board): void {
    const now = indexNow(plan);
    fill(list, now, () => plan.steps.map((step, index) => row(step, index, now)));
    leaving.hidden = now < 0;
  }
  return { title: lessonTitle(screen.board.plan), el: h("div.stack", {}, list, leaving), draw };
}
