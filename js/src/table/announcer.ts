/** Tells screen readers of claims, verdicts and turns, and of the play that is being selected. */

import { _ } from "../common/text";
import type { Snapshot } from "../protocol";
import { h } from "../ui/dom";
import type { Part } from "../ui/part";
import { lateNote } from "./actions/doubt";
import { guessQuestion } from "./actions/guess";
import { claimWords, isBluff } from "./state/selection";
import type { Table } from "./state/table";

const KEPT = 6;

/** What the player is asked to do now. */
function prompt({ turn, curtain, guess, hint, status, failure, coach, xray }: Snapshot): string {
  if (hint) return _("Hint: {move}. {reason}", { move: hint.text, reason: hint.reason });
  if (curtain) return curtain.text;
  if (failure) return "";
  if (guess?.asking) return guessQuestion(xray);
  const odds =
    coach?.claim && _("Chance of a bluff: {chance}.", { chance: coach.claim.bluff.text });
  return [odds, turn && status].filter(Boolean).join(" ");
}

/** Describes a position that was jumped to, as on the timeline. */
function scene({ result, reveal, headline }: Snapshot, isReplay: boolean): string[] {
  const doubt = isReplay && reveal?.fresh ? reveal : null;
  return [
    doubt ? `${doubt.challenge}. ${doubt.verdict} ${doubt.outcome}` : "",
    result?.text ?? headline,
  ];
}

/** The lines to announce on going from one snapshot to the next. */
function news(before: Snapshot, after: Snapshot): string[] {
  if (before.scene !== after.scene)
    return [...scene(after, before.timeline !== null), prompt(after)];
  const heard = new Set(before.log.map(({ id }) => id));
  const lines = after.log.filter(({ id }) => !heard.has(id)).map(({ text }) => text);
  const repeated = !lines.length && prompt(before) === prompt(after);
  return repeated ? [] : [...lines.slice(-KEPT), prompt(after)];
}

/** Describes the selected play, which keys can change while the focus is somewhere else. */
function plan(table: Table): string {
  const { choice, playOptions, timeUp } = table;
  if (timeUp) return lateNote(table);
  if (!choice || !playOptions) return "";
  const claim = claimWords(choice);
  return isBluff(choice, playOptions)
    ? _("Ready to play {claim}: a bluff.", { claim })
    : _("Ready to play {claim}: true.", { claim });
}

export function announcer(table: Table): Part {
  const el = h("div.spoken", {
    role: "log",
    "aria-live": "polite",
    "aria-label": _("Announcements"),
  });
  const planned = h("p");
  let last: Snapshot | null = null;

  function draw(state: Snapshot): void {
    const lines = last ? news(last, state).filter(Boolean) : [];
    // Hints and odds tell of a hand, so they go when it does.
    const isPutAway = last?.hand && !state.hand;
    if (last?.scene !== state.scene || last.xray !== state.xray || isPutAway) el.replaceChildren();
    last = state;
    el.append(...lines.map((line) => h("p", {}, line)));
    const words = plan(table);
    if (words !== planned.textContent) {
      planned.remove();
      planned.textContent = words;
      if (words) el.append(planned);
    }
    while (el.childElementCount > KEPT + 1) el.firstElementChild?.remove();
  }

  return { el, draw };
}
