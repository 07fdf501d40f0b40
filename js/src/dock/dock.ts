/** The two rows between the pile and the hand: what to decide, and the buttons that decide it. */

import { cardCount, rankPlural } from "../cards/names";
import { button, fill, h, write } from "../dom";
import { isWelcoming, startButton } from "../felt/panel";
import { shortcut } from "../keyboard";
import type { Snapshot } from "../protocol";
import type { Part, Table } from "../table";
import { icon } from "../widgets";
import { callers } from "./callers";
import { claimPicker } from "./claim";
import { believeButton, doubtButton } from "./doubt";
import { guessControls, guessQuestion } from "./guess";
import { playButtons } from "./play";
import { watchControls } from "./watch";

function prompt(table: Table, { turn, status, result, guess, timeline, xray }: Snapshot): string {
  const { selection, playOptions: play } = table;
  if (result) return "";
  if (timeline?.replaying) return status;
  if (guess?.asking) return guessQuestion(xray);
  if (turn?.doubt?.countdown && table.reading && table.setting("countdown") > 0)
    return `${status} The countdown waits while you read.`;
  if (!play) return table.setting("paused") && !turn && !table.suspense ? "Paused" : status;
  const picked = selection.cards.length;
  const [only, ...others] = play.ranks;
  const as = only && !others.length ? ` as ${rankPlural(only)}` : "";
  const select = `select ${play.max_cards === 1 ? "a card" : "cards"} to play${as}.`;
  if (picked > play.max_cards) return `You may play at most ${cardCount(play.max_cards)}.`;
  if (picked && !selection.rank(play)) return "Choose the rank to claim.";
  if (turn?.doubt) return picked ? "Playing means that you believe." : `Doubt it, or ${select}`;
  return picked ? status : `${status}: ${select}`;
}

/** The expert and the coach have different aims, which wants saying when they disagree. */
function dissent({ hint, coach }: Snapshot): string {
  const isAnswer = hint?.action === "doubt" || hint?.action === "believe";
  const differs = isAnswer && coach?.claim && coach.claim.doubt.pays !== (hint.action === "doubt");
  return differs ? " The coach differs: it has its own odds, and weighs only this pile." : "";
}

export function dock(table: Table): Part {
  const [words, advice] = [h("p.prompt"), h("div.advice")];
  const hide = button("Hide hand", () => table.act({ type: "veil" }), {
    class: "button hide",
    ...shortcut("V"),
  });
  const [claim, names, start] = [claimPicker(table), callers(table), h("div.row")];
  // Doubt is always left of the middle and Believe right, so neither appears where the other was.
  const actions = [
    doubtButton(table),
    playButtons(table),
    believeButton(table),
    guessControls(table),
    watchControls(table),
  ];
  const el = h(
    "div.dock",
    {},
    advice,
    h("div.choices", {}, words, claim.el, names.el),
    h("div.actions", {}, start, ...actions.map((part) => part.el)),
    hide,
  );

  function draw(state: Snapshot): void {
    const { hint, can } = state;
    start.hidden = !state.intro?.waiting || isWelcoming(state);
    fill(start, start.hidden, () => [!start.hidden && startButton(table)]);
    write(words, prompt(table, state));
    for (const part of [claim, names, ...actions]) part.draw(state);
    const note = dissent(state);
    fill(advice, [hint, note], () => [
      hint && h("p", {}, icon("hint"), h("strong", {}, hint.text), ` ${hint.reason}${note}`),
    ]);
    // Ranks or names take the prompt's place; the tag on the Play button says what is missing.
    words.hidden = !claim.el.hidden || !names.el.hidden;
    hide.hidden = !can.veil || Boolean(table.suspense);
  }

  return { el, draw };
}
