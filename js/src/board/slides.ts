/** The debrief on the board: a slide, the class's guess before it, and the list of them all. */

import { _ } from "../common/text";
import { button, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import { askToCloseRoom, MAIN } from "./confirm";
import type { BoardContext, Dialog } from "./context";
import type { Board, Show, Showing, SlideChoice } from "./protocol";
import { tally } from "./quiz";

const show = (kind: Show["kind"], slide = ""): Show => ({ type: "show", kind, slide });

export function slide(): Part<Showing> {
  const status = h("p.muted", { role: "status" });
  const box = h("div");
  // The slide has styles of its own, and the room has escaped every name in it.
  const shadow = box.attachShadow({ mode: "open" });
  let drawn: string | null = null;
  function draw({ html }: Showing): void {
    if (html !== drawn) shadow.innerHTML = html ?? "";
    drawn = html;
    const failed = _("This slide could not be made. The data is safe, so go on.");
    write(status, html === null ? _("Drawing the slide…") : failed);
    status.hidden = Boolean(html);
  }
  return { el: h("div.slide", {}, box, status), draw };
}

/** The question that the class is asked before a slide, and how many have answered it. */
export function guess(): Part<Showing> {
  const question = h("h2");
  const count = tally();
  function draw(showing: Showing): void {
    write(question, showing.question ?? "");
    count.draw(showing);
  }
  return { el: h("div.notice-board.baize", {}, question, count.el), draw };
}

export function slideList(screen: BoardContext): Dialog {
  const { slides, closed } = screen.board;
  function row(title: string, ...actions: [label: string, order: Show][]): HTMLElement {
    const buttons = actions.map(([label, order]) =>
      button(label, () => screen.orderAndClose(order), { "aria-label": `${label}: ${title}` }),
    );
    return h("li", {}, h("span", {}, title), ...buttons);
  }
  function slideRow({ key, title, has_question }: SlideChoice): HTMLElement {
    const atOnce: [string, Show] = [_("Show"), show("slide", key)];
    if (closed || !has_question) return row(title, atOnce);
    return row(title, [_("Ask for guesses"), show("guess", key)], atOnce);
  }
  const finish = !closed && row(_("The finish"), [_("Show"), show("finish")]);
  return { title: _("Slides"), el: h("ol.listing", {}, ...slides.map(slideRow), finish) };
}

/** The controls of a slide that was put up outside the plan. */
export function slideControls(screen: BoardContext): Part<Board> {
  function neighbour(by: number): SlideChoice | undefined {
    const { slides, showing } = screen.board;
    const index = slides.findIndex(({ key }) => key === showing?.slide);
    return index < 0 ? undefined : slides[index + by];
  }
  const takeDown = (): unknown => screen.order(show(null));
  function nextStep(): [label: string, run: () => unknown] {
    const { showing } = screen.board;
    if (showing?.kind === "finish") return [_("Close the room"), () => askToCloseRoom(screen)];
    const isAsking = showing?.kind === "guess";
    const target = neighbour(isAsking ? 0 : 1);
    if (!target) return [_("Take it down"), takeDown];
    const label = isAsking ? _("Show the slide") : _("Next slide");
    return [label, () => screen.order(show("slide", target.key))];
  }
  const ask = h("p.says.ask");
  const done = button(_("Take it down"), takeDown);
  const all = button(_("Slides"), () => screen.openDialog(() => slideList(screen)));
  const back = button(_("Back"), () => screen.order(show("slide", neighbour(-1)?.key)));
  const next = button(null, () => nextStep()[1](), MAIN);

  function draw({ showing }: Board): void {
    const lines: Partial<Record<Showing["kind"], string>> = {
      guess: _("Guess on your phone before we look."),
      finish: _("Your own results are on your phone. Save them before you go."),
    };
    write(ask, (showing && lines[showing.kind]) ?? "");
    set(back, { hidden: !neighbour(-1) });
    const [label, run] = nextStep();
    write(next, label);
    done.hidden = run === takeDown;
  }
  return { el: h("div.row", {}, ask, done, all, back, next), draw };
}
