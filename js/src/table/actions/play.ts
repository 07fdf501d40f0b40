/** The Play and Pass buttons, and the tag that says whether the selected play is a bluff. */

import { _, ngettext } from "../../common/text";
import type { PlayOptions, Risk } from "../../protocol";
import { verdictTag } from "../../ui/controls";
import { button, fill, h, set, write } from "../../ui/dom";
import type { Part } from "../../ui/part";
import { shortcut } from "../keyboard";
import { claimWords, isBluff } from "../state/selection";
import type { Table } from "../state/table";

function withRisk(bluff: boolean, { doubted }: Risk): string {
  const fields = { chance: doubted.text };
  return bluff ? _("Bluff · {chance} doubted", fields) : _("True · {chance} doubted", fields);
}

export function playButtons(table: Table): Part {
  const send = (): void => {
    const { choice } = table;
    if (choice) table.act({ type: "play", ...choice, claim: table.claimRead });
  };
  const play = button(_("Play"), send, {
    class: "button primary play",
    "aria-describedby": "honesty",
    ...shortcut("P"),
  });
  const pass = button(_("Pass"), () => table.act({ type: "pass", claim: table.claimRead }), {
    class: "button pass",
    ...shortcut("S"),
  });
  const honesty = h("span.honesty", { id: "honesty" });
  const el = h("div.row", {}, h("span.play-slot", {}, play, honesty), pass);

  /** What the selected play still lacks. It is said here when the ranks hide the prompt. */
  function lack({ ranks, max_cards }: PlayOptions): string | null {
    const picked = table.selection.cards.length;
    if (ranks.length < 2) return null;
    if (picked > max_cards)
      return ngettext("At most {count} card", "At most {count} cards", max_cards);
    return picked ? _("Choose a rank") : _("Select cards");
  }

  function draw(): void {
    const { choice, playOptions, risk } = table;
    const bluff = choice && playOptions && isBluff(choice, playOptions);
    el.hidden = !playOptions;
    pass.hidden = !playOptions?.may_pass;
    write(play, choice ? _("Play {claim}", { claim: claimWords(choice) }) : _("Play"));
    set(play, { disabled: !choice });
    const lacking = !choice && playOptions && lack(playOptions);
    fill(honesty, [bluff, risk, lacking], () => {
      if (lacking) return [h("span.tag.note", {}, lacking)];
      return [bluff !== null && verdictTag(bluff, risk ? withRisk(bluff, risk) : undefined)];
    });
  }

  return { el, draw };
}
