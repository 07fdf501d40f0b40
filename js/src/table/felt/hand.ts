/** The player's own cards, as toggle buttons, or the curtain that hides them. */

import { cardFace } from "../../cards/face";
import { cardName } from "../../cards/names";
import { _ } from "../../common/text";
import type { Snapshot } from "../../protocol";
import { icon } from "../../ui/controls";
import { button, type Child, fill, h, keyedChildren, set } from "../../ui/dom";
import { arrowKeys } from "../../ui/focus";
import { nameTag } from "../../ui/name-tag";
import type { Part } from "../../ui/part";
import { shortcut } from "../keyboard";
import type { Table } from "../state/table";
import {
  CARD,
  depth,
  hasRows,
  reachesCorners,
  type Spot,
  scrollToShow,
  spread,
} from "./hand-layout";

/** More names than this share the curtain's width, and lose their icons. */
const MOST_FULL_BUTTONS = 4;

function curtain(table: Table, { curtain, can, seats }: Snapshot): Child[] {
  const owners = curtain ? [curtain.seat] : can.unveil;
  function unveil(seat: number): HTMLElement {
    const name = seats[seat]?.name ?? "";
    const label = _("Show {name}’s hand", { name });
    return button(
      [icon("eye"), curtain ? label : nameTag(name, seats)],
      () => table.act({ type: "unveil", seat }),
      { class: curtain ? "button primary" : "button", "aria-label": label, ...shortcut("V") },
    );
  }
  const hidden = owners.length ? _("Hands are hidden. Look at yours:") : _("Hands are hidden.");
  // The focus waits before the buttons, where the last player's stray Enter shows no hand.
  const waits = owners.length ? { tabindex: -1, "data-autofocus": true } : {};
  const row = h("div.row", waits, ...owners.map(unveil));
  set(row, { "data-many": owners.length > MOST_FULL_BUTTONS });
  return [h("p", {}, curtain?.text ?? hidden), row];
}

export function hand(table: Table): Part {
  const { selection } = table;
  const cards = h("div.cards", { role: "group" });
  const scroller = h("div.scroller", {}, cards);
  const cover = h("div.curtain");
  const more = h("span.more.tag.note", { "aria-hidden": true }, _("scroll ↕"));
  const el = h("div.hand", {}, scroller, more, cover);
  const buttonsFor = keyedChildren(cards, cardButton);
  let buttons: HTMLButtonElement[] = [];
  let box = { width: 40, height: 8, em: 14 };
  let tabStop = "";
  /** The selected cards that the player has seen being selected. */
  let seen: string[] = [];

  function cardButton(key: string): HTMLButtonElement {
    const card = selection.cardOf(key);
    const toggle = (): void => {
      selection.toggle(key, table.playOptions);
      seen.push(key);
      table.redraw();
    };
    // The button is only the strip of the card that shows; its picture runs on under the next.
    const picture = h("span.card", {}, cardFace(card));
    const el = button(picture, toggle, {
      class: "held",
      "aria-label": cardName(card),
      "data-card": card,
    });
    el.addEventListener("focus", () => {
      for (const other of buttons) set(other, { tabindex: other === el ? 0 : -1 });
      tabStop = key;
    });
    return el;
  }

  /** Places each card's button, as large as the part of the card that shows. */
  function arrange(): void {
    const spots = spread(buttons.length, box);
    const isInRows = hasRows(spots);
    for (const [index, spot] of spots.entries()) {
      const el = buttons[index] as HTMLElement;
      const next = spots[index + 1];
      const below = isInRows ? spots.find(({ y }) => y > spot.y) : undefined;
      const strip = next && next.x > spot.x ? next.x - spot.x : CARD.width;
      const bottom = below?.y ?? Math.max(box.height, depth(spots));
      // Not as variables: those are inherited, and would restyle every stroke of every card.
      Object.assign(el.style, {
        left: `${spot.x}em`,
        top: `${spot.y}em`,
        width: `${strip}em`,
        height: `${Math.min(CARD.height, bottom - spot.y)}em`,
        rotate: `${spot.turn}deg`,
      });
    }
    set(scroller, { "data-wide": reachesCorners(spots), "data-rows": isInRows });
    cards.style.minHeight = `${depth(spots)}em`;
    more.hidden = depth(spots) < box.height + 1;
  }

  /** Scrolls to a card that a key or a hint has selected, which may be in a row out of sight. */
  function showSelected(): void {
    const { keys } = selection;
    const unseen = keys.findIndex((key) => selection.has(key) && !seen.includes(key));
    seen = keys.filter((key) => selection.has(key));
    if (unseen < 0) return;
    const spot = spread(keys.length, box)[unseen] as Spot;
    scroller.scrollTop = scrollToShow(spot, scroller.scrollTop / box.em, box) * box.em;
  }

  function draw(state: Snapshot): void {
    const idle = state.watching || state.phase === "over" || Boolean(state.timeline?.replaying);
    const { keys } = selection;
    buttons = buttonsFor(keys);
    if (!keys.includes(tabStop)) tabStop = keys[0] ?? "";
    arrange();
    for (const [index, key] of keys.entries()) {
      const fresh = state.picked_up.includes(index);
      set(buttons[index] as HTMLElement, {
        "aria-pressed": selection.has(key),
        "data-fresh": fresh,
        title: fresh ? _("Just picked up") : null,
        tabindex: key === tabStop ? 0 : -1,
        disabled: idle,
      });
    }
    const owner = state.watching
      ? _("{name}’s hand", { name: state.seats[state.seat]?.name ?? "" })
      : _("Your hand");
    set(cards, { "aria-label": owner });
    set(scroller, { hidden: !state.hand, tabindex: idle ? 0 : null });
    cover.hidden = Boolean(state.hand);
    fill(cover, [state.curtain, state.can.unveil, state.scene], () => curtain(table, state));
    showSelected();
  }

  const observer = new ResizeObserver(() => {
    const em = Number.parseFloat(getComputedStyle(el).fontSize);
    if (!scroller.clientWidth) return;
    const first = !el.hasAttribute("data-measured");
    box = { width: scroller.clientWidth / em, height: el.clientHeight / em, em };
    arrange();
    // Cards glide from here on, but not from the guess that came before the first measurement.
    if (first) requestAnimationFrame(() => set(el, { "data-measured": true }));
  });
  observer.observe(scroller);
  table.host.signal.addEventListener("abort", () => observer.disconnect());
  arrowKeys(cards);
  return { el, draw };
}
