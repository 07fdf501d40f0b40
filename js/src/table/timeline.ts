/** The timeline: a chart of a game's hand sizes, doubts and bluffs, with a slider to replay it. */

import { _ } from "../common/text";
import type { SeatState, Snapshot, Timeline } from "../protocol";
import { line, lineKey, lines, mark, markKey, type Point } from "../ui/charts";
import { icon } from "../ui/controls";
import { button, type Child, fill, h, set, write } from "../ui/dom";
import { nameTag } from "../ui/name-tag";
import type { Part } from "../ui/part";
import { onSlide } from "../ui/pointer";
import { shortcut } from "./keyboard";
import type { Table } from "./state/table";

/** The most marks that are drawn at full size. More would hide the lines. */
const MOST_LARGE_MARKS = 40;

function chart({ moves, samples, sizes, marks }: Timeline): Child[] {
  const tallest = Math.max(1, ...sizes.flat());
  const point = (move: number, size = 0): Point => [move / Math.max(moves, 1), size / tallest];
  const sizeAt = (seat: number, move: number): number | undefined =>
    sizes[seat]?.at(samples.findIndex((sample) => sample >= move));
  return [
    lines(
      ...sizes.map((row, seat) =>
        line(
          samples.map((move, i) => point(move, row[i])),
          seat,
        ),
      ),
    ),
    ...marks.map(([move, seat, kind]) => mark(point(move, sizeAt(seat, move)), kind)),
  ];
}

function key(seats: SeatState[], hasBluffs: boolean): Child[] {
  const bluff = markKey("bluff", _("got away"));
  // It keeps its room: a legend that grew by a line would change the table's height.
  if (!hasBluffs) bluff.style.visibility = "hidden";
  return [
    h("li", {}, _("Cards held:")),
    ...seats.map(({ name }, seat) => lineKey(seat, nameTag(name, seats))),
    markKey("caught", _("caught")),
    markKey("wrong", _("wrong doubt")),
    bluff,
  ];
}

/** A key's name, for its button. A finished game has no room for the strip of keys. */
const cap = (key: string): HTMLElement => h("kbd", { "aria-hidden": true }, key);

export function timeline(table: Table): Part {
  const plot = h("div.plot");
  const legend = h("ul.legend");
  const where = h("span.where");
  const slider = h("input", { type: "range", min: 0, "aria-label": _("Timeline") });
  const skip = (by: -1 | 1, label: string, key: string): HTMLButtonElement =>
    button([icon(by < 0 ? "back" : "forward"), cap(key)], () => table.goTo({ type: "skip", by }), {
      "aria-label": label,
      title: label,
      ...shortcut(key),
    });
  const back = skip(-1, _("Previous move"), ",");
  const forward = skip(1, _("Next move"), ".");
  const toEnd = button(
    [where, icon("end"), h("span.spoken", {}, _("To the end"))],
    () => table.goTo({ type: "seek", move: table.state.timeline?.moves ?? 0 }),
    { class: "button quiet to-end", title: _("To the end") },
  );
  const run = button(null, toggleReplay);
  const playOn = button(
    _("Play on from here"),
    () => table.act({ type: "play_on", move: table.state.timeline?.at }),
    { class: "button primary" },
  );
  const scrubber = h("div.scrubber", {}, plot, slider);
  const controls = h("div.transport", {}, h("div.row", {}, back, run, forward, toEnd), playOn);
  const el = h(
    "div.timeline",
    { role: "group", "aria-label": _("Replay") },
    scrubber,
    legend,
    controls,
  );
  let seeking = false;
  onSlide(slider, scrub);

  async function toggleReplay(click: MouseEvent): Promise<void> {
    // A double click would rewind the game and stop it there.
    if (click.detail > 1) return;
    if (!table.state.timeline?.replaying) await table.goTo({ type: "seek", move: 0 });
    table.runReplay(!table.isReplayRunning);
  }

  const showKnob = (): void =>
    set(scrubber, { "--at": slider.valueAsNumber / Math.max(Number(slider.max), 1) });

  /** Seeks to the slider's move. In a drag, it waits for each answer before it asks again. */
  async function scrub(): Promise<void> {
    showKnob();
    if (seeking) return;
    seeking = true;
    let move: number;
    do {
      move = slider.valueAsNumber;
      await table.goTo({ type: "seek", move });
    } while (move !== slider.valueAsNumber);
    seeking = false;
  }

  function draw({ timeline, seats, result, can }: Snapshot): void {
    el.hidden = !timeline;
    const names = seats.map(({ name }) => name);
    fill(plot, [timeline?.sizes, timeline?.marks], () => (timeline ? chart(timeline) : []));
    if (!timeline) return;
    const { at, moves, replaying, marks } = timeline;
    const hasBluffs = marks.some(([, , kind]) => kind === "bluff");
    fill(legend, [names, hasBluffs], () => key(seats, hasBluffs));
    set(plot, { "data-dense": marks.length > MOST_LARGE_MARKS });
    set(legend, { "--seats": seats.length });
    set(slider, { max: moves, "aria-valuetext": _("Move {at} of {moves}", { at, moves }) });
    if (!seeking) slider.value = String(at);
    showKnob();
    write(where, `${at} / ${moves}`);
    const isRunning = table.isReplayRunning;
    const label = isRunning ? _("Pause the replay") : _("Run the replay");
    // In play, a slip of the finger must not rewind the game.
    const runKey = replaying || result ? "R" : null;
    fill(run, [isRunning, runKey], () => [
      icon(isRunning ? "pause" : "play"),
      runKey && cap(runKey),
    ]);
    set(run, { "aria-label": label, title: label, disabled: moves === 0, ...shortcut(runKey) });
    back.disabled = at === 0;
    forward.disabled = at === moves;
    toEnd.disabled = at === moves;
    playOn.disabled = !replaying;
    playOn.hidden = !can.deal || (!replaying && !result);
  }

  return { el, draw };
}
