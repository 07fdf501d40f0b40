/** Line charts that stretch to their box. Points run from 0 to 1, rightwards and upwards. */

import { type Child, h, svg } from "./dom";

export type Point = [x: number, y: number];

const DASHES = ["", ".55em .25em", ".15em .25em", ".7em .25em .15em .25em", ".3em .45em"];
const COLOURS = 6;

/** The line of one series. Series differ in their dashes as well as in their colour. */
export const line = (points: Point[], series: number): SVGElement =>
  svg("polyline", {
    points: points
      .map(([x, y]) => `${(x * 100).toFixed(1)},${(100 - y * 100).toFixed(1)}`)
      .join(" "),
    stroke: `var(--series-${series % COLOURS})`,
    "stroke-dasharray": DASHES[series % DASHES.length] || null,
  });

/** A dotted line for reference, such as the diagonal of perfect calibration. */
export const guide = (from: Point, to: Point): SVGElement =>
  svg("line", {
    x1: from[0] * 100,
    y1: 100 - from[1] * 100,
    x2: to[0] * 100,
    y2: 100 - to[1] * 100,
  });

/** The picture that holds a chart's lines. */
export const lines = (...shapes: SVGElement[]): SVGElement =>
  svg(
    "svg",
    { class: "lines", viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
    ...shapes,
  );

/** A symbol at a point. It is HTML, so that stretching the chart leaves it in shape. */
export const mark = ([x, y]: Point, kind: string): HTMLElement =>
  h("span.mark", { "data-kind": kind, "--x": x, "--y": y });

/** The label of a chart's top edge. */
export const scale = (text: string): HTMLElement => h("span.scale", {}, text);

const ACROSS: Point[] = [
  [0, 0.5],
  [1, 0.5],
];

/** A legend's entry for a line. */
export const lineKey = (series: number, label: Child): HTMLElement =>
  h("li", {}, lines(line(ACROSS, series)), label);

/** A legend's entry for a symbol. */
export const markKey = (kind: string, label: string): HTMLElement =>
  h("li", {}, h("span.mark", { "data-kind": kind }), label);
