/** The clocks on a phone. Each counts down by itself from what the room last said. */

import { _ } from "../common/text";
import { h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import type { Screen } from "./protocol";

const TICK_MS = 200;
const HURRY_SECONDS = 3;
const LAST_OF_ROUND_SECONDS = 30;
/** Deadlines that are closer than this belong to one decision, and differ only by delay. */
const SAME_DEADLINE_MS = 700;

const secondsUntil = (deadline: number): number => Math.max(deadline - performance.now(), 0) / 1000;

function tickWhileShown(el: HTMLElement, tick: () => void, signal: AbortSignal): void {
  const timer = setInterval(() => {
    if (!el.hidden) tick();
  }, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** The seconds left for the decision in hand, in a ring that empties. Null hides it. */
export function decisionClock(signal: AbortSignal): Part<number | null> {
  const el = h("span.clock", { role: "timer", "aria-label": _("Seconds left") });
  let deadline = 0;
  let whole = 1;

  function tick(): void {
    const left = secondsUntil(deadline);
    write(el, String(Math.ceil(left)));
    set(el, {
      "--digits": el.textContent.length,
      "--left": left / whole,
      "data-hurry": left <= HURRY_SECONDS,
    });
  }

  function draw(seconds: number | null): void {
    el.hidden = seconds === null;
    if (seconds === null) return;
    const end = performance.now() + seconds * 1000;
    if (Math.abs(end - deadline) > SAME_DEADLINE_MS) whole = Math.max(seconds, 1);
    deadline = end;
    tick();
  }

  tickWhileShown(el, tick, signal);
  return { el, draw };
}

/** The minutes and seconds left in a round that has a length. */
export function roundClock(signal: AbortSignal): Part<Screen> {
  const time = h("b");
  const label = h("small", { "aria-hidden": true }, _("Round ends in"));
  const el = h("span.round-clock", { role: "timer", "aria-label": _("Round ends in") });
  let shown: { screen: Screen; deadline: number } | null = null;
  el.append(label, time);

  function tick(): void {
    if (!shown) return;
    const { paused, round_seconds_left: told } = shown.screen;
    const left = Math.ceil(paused ? (told ?? 0) : secondsUntil(shown.deadline));
    write(time, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    set(el, { "data-hurry": left <= LAST_OF_ROUND_SECONDS });
  }

  function draw(screen: Screen): void {
    const told = screen.round_seconds_left;
    el.hidden = told === null;
    const isNews =
      told !== shown?.screen.round_seconds_left || screen.paused !== shown.screen.paused;
    if (isNews) shown = { screen, deadline: performance.now() + (told ?? 0) * 1000 };
    tick();
  }

  tickWhileShown(el, tick, signal);
  return { el, draw };
}
