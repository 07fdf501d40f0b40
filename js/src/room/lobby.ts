/** The screen on which a player waits: what comes next, its goal, and the ways to practise it. */

import { _ } from "../common/text";
import { languageMenu } from "../ui/controls";
import { button, type Child, fill, h, write } from "../ui/dom";
import type { Part } from "../ui/part";
import { roundClock } from "./clocks";
import { entrance } from "./messages";
import type { PracticeOffer, Practise, Screen } from "./protocol";
import type { Session } from "./session";
import { winsText } from "./wins";

/** A button that begins or leaves practice. */
export function practiceButton(
  session: Session,
  to: Practise["to"],
  label: Child | Child[],
  look = "",
): HTMLButtonElement {
  function practise(): void {
    const table = session.screen?.table;
    session.act({ type: "practise", to, after: table?.number === null ? table.key : null });
  }
  return button(label, practise, { class: `button ${look}` });
}

function comingGame(session: Session, { rules, goal, is_new }: PracticeOffer): Child[] {
  return [
    h(
      "section.card-note",
      {},
      h("h2", {}, rules),
      h("ol.aims", {}, ...goal.map((line) => h("li", {}, line))),
    ),
    practiceButton(session, "guide", _("Learn by playing"), is_new ? "primary" : ""),
    practiceButton(session, "game", _("Practise against bots")),
  ];
}

export function lobby(session: Session, signal: AbortSignal): Part<Screen> {
  const name = h("h1");
  const words = h("div.stack", { role: "status" });
  const clock = roundClock(signal);
  const offer = h("div.stack");
  const el = entrance(name, words, clock.el, offer, languageMenu(session.chooseLanguage));
  el.classList.add("lobby");

  function draw(screen: Screen): void {
    const { note, alias, wins, practice } = screen;
    write(name, screen.name);
    fill(words, [note, alias, wins], () => [
      h("p", {}, note, " ", wins > 0 && h("span.tag.warning", {}, winsText(wins))),
      alias && h("p", {}, alias),
    ]);
    clock.draw(screen);
    fill(offer, practice, () => (practice ? comingGame(session, practice) : []));
    el.toggleAttribute("data-offer", practice !== null);
  }
  return { el, draw };
}
