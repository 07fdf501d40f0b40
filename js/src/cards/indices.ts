/** The corner letters and figures, as strokes, so that no font can change a card. */

import { type Placement, placed } from "./paths";

const STROKES: Record<string, string> = {
  A: "M-5.6 16L0 0L5.6 16M-3.6 11H3.6",
  "2": "M-4.5 4.2C-4.5-1.4 4.6-1.4 4.6 4.2C4.6 8.5-4.6 11-4.6 16H5",
  "3": "M-4.2 0H4.2L-.6 6.2C6.6 5.8 6.2 16 0 16Q-3.4 16-4.8 13.4",
  "4": "M2.8 16V0L-5.4 11.4H5.6",
  "5": "M4.2 0H-3.4L-4.2 7C-1 4.4 4.8 5.6 4.8 10.8C4.8 16.6-2.4 17.4-4.8 13.8",
  "6": "M3 0C-2.4 0-4.8 4.5-4.8 11A4.8 5 0 1 0 4.8 11A4.8 5 0 1 0-4.8 11",
  "7": "M-4.8 0H4.8Q-.6 8-1.4 16",
  "8": "M0 7.2A4 3.6 0 1 1 0 0A4 3.6 0 1 1 0 7.2A4.8 4.4 0 1 0 0 16A4.8 4.4 0 1 0 0 7.2",
  "9": "M-3 16C2.4 16 4.8 11.5 4.8 5A4.8 5 0 1 0-4.8 5A4.8 5 0 1 0 4.8 5",
  "10": "M-7.4 1.6L-5.2 0V16M-.4 4.2A3.8 4.2 0 0 1 7.2 4.2V11.8A3.8 4.2 0 0 1-.4 11.8Z",
  J: "M0 0H5M3.2 0V11.6C3.2 17.4-4.8 17.4-4.8 11.8",
  Q: "M-5 5A5 5 0 0 1 5 5V11A5 5 0 0 1-5 11ZM.4 11.4L6 17.4",
  K: "M-4.2 0V16M4.8 0L-4.2 10.2M-.8 6.6L5.4 16",
  O: "M-5 5A5 5 0 0 1 5 5V11A5 5 0 0 1-5 11Z",
  E: "M4.4 0H-4V16H4.4M-4 7.8H3",
  R: "M-4.2 16V0H.4A4.4 4.4 0 0 1 .4 8.8H-4.2M.4 8.8L5 16",
};

/** A letter or figure with its top centre at each place. The places share one size. */
export function glyphs(text: string, ...places: [Placement, ...Placement[]]): string {
  const weight = 2.9 * Math.abs(places[0][2]);
  return `<path d="${placed(STROKES[text] ?? "", ...places)}" fill="none" stroke="currentColor" stroke-width="${weight}" stroke-linecap="round" stroke-linejoin="round"/>`;
}
