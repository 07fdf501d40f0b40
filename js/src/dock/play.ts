/** Play and Pass, and whether the selected play is a bluff. */

import { cardCount } from "../cards/names";
import { button, fill, h, percent, set, write } from "../dom";
import { shortcut } from "../keyboard";
import type { PlayOptions } from "../protocol";
import { claimWords, isBluff } from "../selection";
import type { Part, Table } from "../table";
import { verdictTag } from "../widgets";

export function playButtons(table: Table): Part {
  const send = (): void => {
    const { choice } = table;
    if (choice) table.act({ type: "play", ...choice });
  };
  const play = button("Play", send, {
    class: "button primary play",
    "aria-describedby": "honesty",
    ...shortcut("P"),
  });
  const pass = button("Pass", () => table.act({ type: "pass" }), shortcut("S"));
  const honesty = h("span.honesty", { id: "honesty" });
  const el = h("div.row", {}, h("span.play-slot", {}, play, honesty), pass);

  /** What the play lacks, for when the claim picker has taken the prompt's place. */
  function lack({ ranks, count_lies, max_cards }: PlayOptions): string | null {
    const picked = table.selection.cards.length;
    if (ranks.length < 2 && !count_lies) return null;
    if (picked > max_cards) return `At most ${cardCount(max_cards)}`;
    return picked ? "Choose a rank" : "Select cards";
  }

  function draw(): void {
    const { choice, playOptions, risk } = table;
    const bluff = choice && playOptions && isBluff(choice, playOptions.wild);
    el.hidden = !playOptions;
    pass.hidden = !playOptions?.may_pass;
    write(play, choice ? `Play ${claimWords(choice)}` : "Play");
    set(play, { disabled: !choice });
    const lacking = !choice && playOptions && lack(playOptions);
    fill(honesty, [bluff, risk, lacking], () => {
      if (lacking) return [h("span.tag.note", {}, lacking)];
      const odds = risk ? ` · ${percent(risk.doubted)} doubted` : "";
      return [bluff !== null && verdictTag(bluff, (bluff ? "Bluff" : "True") + odds)];
    });
  }

  return { el, draw };
}
