/** The back of a card, 100 by 140. */

import { range } from "../ui/dom";

/** The pattern on the red field: nine loops, each of which touches its four sides. */
const LATTICE = range(9)
  .map((step) => [11 * step, 16 * step] as const)
  .map(([x, y]) => `M${6 + x} 6L94 ${134 - y}L${94 - x} 134L6 ${6 + y}Z`)
  .join("");

export const BACK =
  '<rect width="100" height="140" rx="8" fill="#555"/>' +
  '<rect x="1.2" y="1.2" width="97.6" height="137.6" rx="7" fill="#fffdf7"/>' +
  '<rect x="6" y="6" width="88" height="128" fill="#9c2233"/>' +
  `<path d="${LATTICE}" fill="none" stroke="#b75e6a" stroke-width="1.5" stroke-linejoin="bevel"/>` +
  '<circle cx="50" cy="70" r="24" fill="#9c2233"/>' +
  '<circle cx="50" cy="70" r="18.5" fill="none" stroke="#f5c95c" stroke-width="3"/>' +
  '<circle cx="50" cy="70" r="7" fill="#f5c95c"/>';
