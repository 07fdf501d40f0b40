/** The bar above a phone's table: whose turn it is, the seconds left, and the tools. */

import { _ } from "../common/text";
import type { Snapshot } from "../protocol";
import { shortcut } from "../table/keyboard";
import type { DialogName, Table } from "../table/state/table";
import { tool } from "../table/toolbar";
import { icon } from "../ui/controls";
import { button, type Child, fill, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import { practiceButton } from "./lobby";
import type { Seated, Session } from "./session";

const BUZZ_MS = 60;

/** A sentence in which a seat's name may be cut short, so that the rest never is. */
export function withShortName(sentence: string, name: string | undefined): Child[] {
  const at = name ? sentence.replace(/\u00a0/g, " ").indexOf(name) : -1;
  if (!name || at < 0) return [sentence];
  const rest = sentence.slice(at + name.length);
  return [sentence.slice(0, at), h("bdi.short-name.one-line", {}, name), rest];
}

/** The name of the seat that is lit, if any is. */
export const actorName = ({ seats, actor }: Snapshot): string | undefined =>
  actor === null ? undefined : seats[actor]?.name;

/** The button that opens the side panel over the felt, on a narrow screen. */
function panelButton(table: Table): Part {
  let hadReview = false;
  const label = h("span.label");
  const toggle = (): void => {
    table.guardPress();
    table.update({ isPanelOpen: !table.isPanelOpen || table.dialog !== null, dialog: null });
  };
  const el = button([icon("log"), label], toggle, { class: "button quiet tool opener" });
  function draw({ review, coach }: Snapshot): void {
    // The panel opens with a review, and closes with it.
    const hasReview = review !== null;
    if (hasReview !== hadReview) table.isPanelOpen = hasReview;
    hadReview = hasReview;
    const inPlay = coach ? _("Coach") : _("Log");
    write(label, hasReview ? _("Review") : inPlay);
    set(el, { "aria-expanded": table.isPanelOpen });
  }
  return { el, draw };
}

export function toggleDialog(table: Table, name: DialogName): void {
  table.isPanelOpen = false;
  table.show(table.dialog === name ? null : name);
}

function statusOf(table: Table, state: Snapshot, { note, away, table: at }: Seated): string {
  if (table.suspense) return _("Truth or bluff?");
  if (away) return _("A stand-in has your seat. Tap to play.");
  if (!state.result || state.guide) return state.status;
  return (at.number !== null && note) || state.result.text;
}

export function turnBar(
  session: Session,
  table: Table,
  clock: HTMLElement,
  screen: () => Seated,
): Part {
  const isPractice = screen().table.number === null;
  const opens = { "aria-haspopup": "dialog" };
  const status = h("strong");
  const panel = panelButton(table);
  const hint = tool("hint", _("Hint"), () => table.hint(), shortcut("H"));
  const rules = tool("help", _("Rules"), () => toggleDialog(table, "help"), {
    ...opens,
    "aria-label": _("How to play"),
    ...shortcut("?"),
  });
  const friends = tool("options", _("Friends"), () => toggleDialog(table, "options"), opens);
  const leaving = [icon("close"), h("span.label", {}, _("Leave"))];
  const leave = practiceButton(session, "leave", leaving, "quiet tool");
  const own = isPractice ? leave : screen().friends && friends;
  const el = h("div.turn-bar", {}, clock, h("p", {}, status), hint, panel.el, rules, own);
  let wasToPlay = false;

  function draw(state: Snapshot): void {
    const isAsked = Boolean(state.turn || state.guess?.asking);
    const isToPlay = isAsked && Boolean(state.turn?.play);
    if (isToPlay && !wasToPlay && !isPractice && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(BUZZ_MS);
    }
    wasToPlay = isToPlay;
    panel.draw(state);
    const words = statusOf(table, state, screen());
    fill(status, words, () => withShortName(words, actorName(state)));
    set(status, { "--letters": words.length });
    set(el, { "data-asked": isAsked });
    set(hint, { hidden: !table.setting("coach") || state.finished, disabled: !state.can.hint });
  }
  return { el, draw };
}
