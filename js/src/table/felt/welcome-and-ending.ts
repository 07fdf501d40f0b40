/** The panels that take the pile's place: the goal before a game, and the result after it. */

import { laurels } from "../../cards/pictures";
import { _ } from "../../common/text";
import type { Intro, Snapshot } from "../../protocol";
import { button, type Child, fill, h, set } from "../../ui/dom";
import type { Part } from "../../ui/part";
import { shortcut } from "../keyboard";
import { download } from "../state/saved-games";
import type { Table } from "../state/table";

const AT_THE_DEAL = ["discarded", "went_out"];

/** Whether the goal is shown. A game that arrives already under way shows its pile instead. */
export const isWelcoming = ({ intro, pile, log }: Snapshot): boolean =>
  intro !== null && pile.size === 0 && log.every(({ kind }) => AT_THE_DEAL.includes(kind));

export const startButton = (table: Table): HTMLElement =>
  button(_("Start"), () => table.act({ type: "start" }), {
    class: "button primary",
    "data-autofocus": true,
    ...shortcut("N"),
  });

function welcome(table: Table, { goal, presets, waiting }: Intro): Child[] {
  const choices = presets.map(({ key, title, chosen }) =>
    button(title, () => table.act({ type: "preset", key }), {
      id: `preset-${key}`,
      "aria-pressed": chosen,
    }),
  );

  const choice =
    choices.length > 0 && h("div.segments", { role: "group", "aria-label": _("Game") }, ...choices);
  const steps = h(
    "ol.goal",
    { "--letters": goal.join("").length },
    ...goal.map((line) => h("li", {}, line)),
  );
  return [steps, h("div.row", {}, choice, waiting && startButton(table))];
}

function ending(table: Table, { result, can, climb, habits }: Snapshot): Child[] {
  const again = button(_("New game"), () => table.act({ type: "new_game" }), {
    class: climb?.next ? "button" : "button primary",
    id: "again",
    ...shortcut("N"),
  });
  const next = climb?.next;
  const challenge =
    next &&
    button(next.title, () => table.act({ type: "challenge", opponent: next.key }), {
      class: "button primary",
    });
  const habit = button(_("Its habit"), () => table.update({ tab: "habits", isPanelOpen: true }));
  return [
    result?.you && !climb && laurels(),
    h("p.result.few-lines", { "--letters": result?.text.length }, result?.text),
    climb && h("p.climb", {}, climb.text),
    challenge,
    h(
      "div.row",
      {},
      can.deal && again,
      can.review && button(_("Review"), () => table.act({ type: "review" }), { id: "review" }),
      // There is room for one more, and Options can download too.
      habits.length ? habit : can.download && button(_("Download"), () => download(table)),
    ),
  ];
}

function kindOf(state: Snapshot): "ending" | "welcome" | null {
  if (state.result) return "ending";
  return isWelcoming(state) ? "welcome" : null;
}

export function welcomeAndEnding(table: Table): Part {
  const el = h("div.panel");

  function draw(state: Snapshot): void {
    const { intro, result, can } = state;
    const kind = table.suspense ? null : kindOf(state);
    set(el, { hidden: !kind, "data-kind": kind });
    fill(el, [kind, intro, result, result && [can.review, can.download, state.climb]], () => {
      if (kind === "ending") return ending(table, state);
      return kind && intro ? welcome(table, intro) : [];
    });
  }

  return { el, draw };
}
