/** The faces of the ladder's opponents, each 48 by 48. */

import { svg } from "./dom";

const INK = "#1b2030";
const shape = (fill: string, path: string): string => `<path fill="${fill}" d="${path}"/>`;
const line = (path: string, colour = INK, width = 1.5): string =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round"/>`;
const dot = (x: number, y: number, radius: number, fill = INK): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;

/** A ground, a pair of shoulders and a bare head. */
const bust = (ground: string, coat: string, skin: string): string =>
  shape(ground, "M0 0h48v48H0z") + shape(coat, "M6 50q1-12 18-12t18 12z") + dot(24, 26, 13.5, skin);

const PORTRAITS: Record<string, string[]> = {
  braggart: [
    bust("#f5c95c", "#8f2433", "#f2c29b"),
    shape("#5b3520", "M10 24Q7 11 19 8q12-5 17 1-3 0-3 3 6 4 5 12-2-7-6-8-10 4-18 1z"),
    dot(19, 23, 1.6),
    line("M26.5 23.5q2.5-2.5 5 0"),
    shape("#fff", "M17 31h14q-1 6-7 6t-7-6"),
    shape("#5b3520", "M24 28q-4-2-7 1-3 1-4-2 0 6 6 5l5-1.5 5 1.5q6 1 6-5-1 3-4 2-3-3-7-1"),
  ],
  rebel: [
    bust("#7fd0d6", "#26302b", "#b9794e"),
    shape(INK, "M9 36Q6 22 12 17h25q5 7 2 19l-3-14H13z"),
    shape("#c5202e", "M7 20Q5 9 22 7t18 8q-1 4-5 3-12-3-22 3zM15 39q9 4 18 0l-9 9z"),
    dot(19, 26, 1.6),
    dot(29, 26, 1.6),
    line("M16 23.5h6M26 21.5q3-2 6 0M21 33.5q5 1 8-2"),
  ],
  worrier: [
    bust("#cdb8ea", "#2563b8", "#f7d9bd"),
    line("M20 13q-3-5-6-4M24 12.5V6M28 13q3-5 6-4", "#b85400", 2),
    dot(18.5, 25, 4, "#fff"),
    dot(29.5, 25, 4, "#fff"),
    dot(19.5, 25.5, 1.5),
    dot(30.5, 25.5, 1.5),
    line("M14.5 20l6-2.5M33.5 20l-6-2.5M18 34q1.5-2.5 3 0t3 0 3 0 3 0"),
    shape("#1f7ae0", "M39 15q5 7 0 8t0-8"),
  ],
  hothead: [
    bust("#3b2a4d", "#6b6120", "#ee9a7c"),
    shape("#f26a1b", "M10 24Q6 14 12 7q1 4 4 4 1-7 8-10-1 6 4 8 3-1 4-5 11 9 6 20-3-8-14-8t-14 8"),
    shape("#f5c95c", "M17 16q1-4 6-8 1 5 8 8z"),
    dot(19, 26.5, 1.6),
    dot(29, 26.5, 1.6),
    line("M15 21.5l7 3M33 21.5l-7 3", INK, 2.2),
    shape("#fff", "M18 35q0-4 6-4t6 4z"),
  ],
  diplomat: [
    bust("#a9c8f5", "#9a3aa8", "#8a5633"),
    dot(24, 9, 5.5, "#d8d8dc"),
    shape("#f3f3f5", "M10 27Q8 11 24 11t14 16q-3-9-14-11-11 2-14 11"),
    line("M16.5 25q2.5 2.5 5 0M26.5 25q2.5 2.5 5 0"),
    line("M20 32q4 3.5 8 0", "#fff"),
    ...[16, 20, 24, 28, 32].map((x) => dot(x, 44 - Math.abs(x - 24) ** 2 / 20, 1.7, "#fff")),
  ],
  expert: [
    bust("#f3eee2", INK, "#e0ac80"),
    shape("#59635d", "M10 24Q9 9 24 9t14 15z"),
    shape("#17694a", "M5 22q4-8 19-8t19 8q-19-4-38 0"),
    shape(INK, "M12 23h24q0 7-5.5 7T25 25h-2q0 5-5.5 5T12 23"),
    line("M20.5 34.5h7"),
    shape("#f5c95c", "M18 41l12 6v-6l-12 6z"),
  ],
};

/** A picture beside a name, so screen readers pass over it. */
export function portrait(name: string): SVGElement {
  const picture = svg("svg", { class: "portrait", viewBox: "0 0 48 48", "aria-hidden": true });
  picture.innerHTML = PORTRAITS[name]?.join("") ?? "";
  return picture;
}
