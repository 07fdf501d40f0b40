/** The two rows between the pile and the hand: what to decide, and the buttons that decide it. */

import { rankPlural } from "../../cards/names";
import { _, ngettext } from "../../common/text";
import type { PlayOptions, Snapshot } from "../../protocol";
import { icon } from "../../ui/controls";
import { button, fill, h, set, write } from "../../ui/dom";
import { watchVisibility } from "../../ui/focus";
import type { Part } from "../../ui/part";
import { isWelcoming, startButton } from "../felt/welcome-and-ending";
import { shortcut } from "../keyboard";
import type { Table } from "../state/table";
import { claimPicker } from "./claim";
import { believeButton, doubtButton, lateNote, whoDoubts } from "./doubt";
import { guessControls, guessQuestion } from "./guess";
import { playButtons } from "./play";
import { watchControls } from "./watch";

function whatToPlay({ ranks, max_cards }: PlayOptions, mayDoubt: boolean): string {
  const [only, ...others] = ranks;
  if (!only || others.length) {
    return mayDoubt ? _("Doubt it, or select what to play.") : _("Select what to play.");
  }
  const fields = { rank: rankPlural(only) };
  return mayDoubt
    ? ngettext(
        "Doubt it, or select a card to play as {rank}.",
        "Doubt it, or select cards to play as {rank}.",
        max_cards,
        fields,
      )
    : ngettext(
        "Select a card to play as {rank}.",
        "Select cards to play as {rank}.",
        max_cards,
        fields,
      );
}

function prompt(table: Table, state: Snapshot): string {
  const { turn, status, result, guess, timeline, xray, out } = state;
  const { selection, playOptions: play, timeUp } = table;
  if (result) return "";
  if (timeUp) return lateNote(table);
  if (timeline?.replaying) return status;
  if (out) return _("You are out. The others play on.");
  if (guess?.asking) return guessQuestion(xray);
  if (turn?.doubt?.countdown && table.reading && table.setting("countdown") > 0) {
    return _("{question} The countdown waits while you read.", { question: status });
  }
  if (!play) return table.setting("paused") && !turn && !table.suspense ? _("Paused") : status;
  const picked = selection.cards.length;
  const most = play.max_cards;
  if (picked > most) {
    return ngettext(
      "You may play at most {count} card.",
      "You may play at most {count} cards.",
      most,
    );
  }
  if (!picked) return whatToPlay(play, Boolean(turn?.doubt));
  return turn?.doubt ? _("Playing means that you believe.") : status;
}

export function actions(table: Table): Part {
  const words = h("p.prompt");
  const advice = h("p.advice");
  const hide = button(_("Hide hand"), () => table.act({ type: "veil" }), {
    class: "button hide",
    ...shortcut("V"),
  });
  const claim = claimPicker(table);
  const names = whoDoubts(table);
  const start = h("div.row");
  // Doubt is always left of the middle and Believe right, so neither appears where the other was.
  const buttons = [
    doubtButton(table),
    playButtons(table),
    believeButton(table),
    guessControls(table),
    watchControls(table),
  ];
  const row = h("div.actions", {}, start, ...buttons.map((part) => part.el));
  watchVisibility(row, table.host.signal, (isVisible) => table.countdown.seeButtons(isVisible));
  const el = h(
    "div.dock",
    {},
    h("div.choices", {}, words, claim.el, names.el),
    row,
    h("div.above", {}, hide, advice),
  );

  function draw(state: Snapshot): void {
    const { hint, guess } = state;
    start.hidden = !state.intro?.waiting || isWelcoming(state);
    fill(start, start.hidden, () => [!start.hidden && startButton(table)]);
    write(words, prompt(table, state));
    for (const part of [claim, names, ...buttons]) part.draw(state);
    fill(advice, hint, () =>
      hint ? [icon("hint"), h("strong", {}, hint.text), ` ${hint.reason}`] : [],
    );
    set(advice, { hidden: !hint, "--letters": advice.textContent.length });
    // Ranks or names take the prompt's place; the tag on the Play button says what is missing.
    const hasRanks = (table.playOptions?.ranks.length ?? 0) > 1;
    set(words, { hidden: hasRanks || !names.el.hidden, "data-late": table.timeUp?.wasAnswered });
    hide.hidden = !table.canHideHand;
    set(row, { "data-may-pass": table.playOptions?.may_pass });
    set(el, { "data-guessing": guess?.asking });
  }

  return { el, draw };
}
