/** Cards that fly between a seat and the pile. They are decoration: nothing waits for them. */

import { faceDown, faceUp } from "../../cards/pictures";
import type { Discard, Seat, Snapshot } from "../../protocol";
import { range, set } from "../../ui/dom";
import { type Suspense, tempo } from "../state/reveal-timing";
import type { Table } from "../state/table";

const MOST_IN_FLIGHT = 9;
const FLIGHT_MS = 380;
/** How many flights' time a discard takes, since it is held up for all to see. */
const DISCARD_FLIGHTS = 4;

export function flyingCards(table: Table, felt: HTMLElement): (state: Snapshot) => void {
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  let last: Snapshot | null = null;
  let slid: Suspense | null = null;

  /** The transform that puts a card, laid at the felt's corner, over the middle of an element. */
  function over(selector: string, scale: number, turn: number): string {
    const box = (felt.querySelector(selector) ?? felt).getBoundingClientRect();
    const origin = felt.getBoundingClientRect();
    const x = box.x + box.width / 2 - origin.x;
    const y = box.y + box.height / 2 - origin.y;
    return `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${turn}deg) scale(${scale})`;
  }

  const atSeat = (seat: Seat, state: Snapshot): string =>
    seat === state.seat ? over(".hand", 1.2, 0) : over(`[data-seat="${seat}"] .fan`, 0.5, 160);

  function launch(card: HTMLElement, path: PropertyIndexedKeyframes, timing: EffectTiming): void {
    card.classList.add("flying");
    set(card, { "aria-hidden": true });
    felt.append(card);
    const flight = card.animate(path, { ...timing, fill: "both" });
    flight.onfinish = () => card.remove();
    flight.oncancel = () => card.remove();
  }

  function fly(count: number, from: string, to: string, duration: number): void {
    const flying = Math.min(count, MOST_IN_FLIGHT);
    for (const index of range(flying)) {
      const delay = (index / flying) * duration * 0.5;
      launch(faceDown(), { transform: [from, to] }, { duration, delay, easing: "ease-out" });
    }
  }

  function holdUp({ seat, cards }: Discard, row: number, state: Snapshot, duration: number): void {
    const from = atSeat(seat, state);
    const middle = over(".arena", 1.1, 0);
    const to = over(".discards > :last-child", 0.2, 0);
    const shown = cards.slice(0, MOST_IN_FLIGHT);
    for (const [index, card] of shown.entries()) {
      const held = `${middle} translate(${(index - (shown.length - 1) / 2) * 45}%, ${row * 35}%)`;
      const path = { transform: [from, held, held, to], offset: [0, 0.2, 0.8, 1] };
      launch(faceUp(card), path, { duration: duration * DISCARD_FLIGHTS });
    }
  }

  return (state) => {
    const { suspense } = table;
    const { claim } = state;
    const played = last?.scene === state.scene && claim?.open && claim.id !== last.claim?.id;
    const duration = FLIGHT_MS * tempo(table.setting("pace"));
    const discarded = last?.scene === state.scene ? state.discards.slice(last.discards.length) : [];
    last = state;
    if (stillness.matches || duration === 0) return;
    for (const [row, discard] of discarded.entries()) holdUp(discard, row, state, duration);
    if (suspense?.stage === "slide" && suspense !== slid) {
      slid = suspense;
      for (const { seat, count } of suspense.reveal.takers) {
        fly(count, over(".spread", 1.1, 0), atSeat(seat, state), duration);
      }
    } else if (played && !suspense) {
      fly(claim.count, atSeat(claim.seat, state), over(".pile", 1, 0), duration);
      felt.querySelector(".latest")?.animate({ opacity: [0, 0, 0, 1] }, duration * 1.2);
    }
  };
}
