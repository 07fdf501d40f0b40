/** The Jack, Queen, King and Joker, on a card of 100 by 140. */

import { isRed, pips, type Suit } from "./suits";

const INK = "#232a3d";
const GOLD = "#e9b949";
const SKIN = "#fbe3c8";
const WHITE = "#fffdf7";
const RED = "#c8323c";
const BLUE = "#2c5796";
const GREEN = "#2c7a62";

interface Dress {
  robe: string;
  trim: string;
}

const DRESS: Record<Suit, Dress> = {
  C: { robe: GREEN, trim: RED },
  D: { robe: RED, trim: GREEN },
  H: { robe: RED, trim: BLUE },
  S: { robe: BLUE, trim: RED },
};

const shape = (d: string, fill = "none"): string => `<path d="${d}" fill="${fill}"/>`;
const dot = (x: number, y: number, r: number, fill: string): string =>
  `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;
const flat = (shapes: string): string => `<g stroke="none">${shapes}</g>`;

/** The face that all the figures share. It looks sideways, with one eyebrow up. */
const FACE =
  shape("M42 31H58V40C58 46 54 50 50 50S42 46 42 40Z", SKIN) +
  flat(dot(44.8, 42.4, 1.7, "#f3b0a0") + dot(55.2, 42.4, 1.7, "#f3b0a0")) +
  shape("M44.2 37.6H48M52 37.6H55.8M44.2 35.6H47.8M52.2 35Q54 33.4 56 34.8M50 39V42.2H51") +
  flat(dot(47, 38.5, 0.95, INK) + dot(54.8, 38.5, 0.95, INK));

function robe({ robe, trim }: Dress): string {
  return (
    shape("M27 70C27 59 33 54 43 51H57C67 54 73 59 73 70Z", robe) +
    shape("M43 51L46 70H54L57 51Z", trim) +
    shape("M43 51L38 52.8L41.5 70H46ZM57 51L62 52.8L58.5 70H54Z", GOLD) +
    flat(dot(50, 62, 1.2, GOLD) + dot(50, 66.5, 1.2, GOLD))
  );
}

function king(dress: Dress): string {
  return (
    shape("M67.5 62V29L69.5 24L71.5 29V62Z", "#d7dde6") +
    shape("M42 31C37 36 39 42 36.5 47Q39 51 44 49H56Q61 51 63.5 47C61 42 63 36 58 31Z", "#e4e6ea") +
    robe(dress) +
    shape("M64.5 56H74.5V58.6H70.8V66H68.2V58.6H64.5Z", GOLD) +
    FACE +
    shape("M42 42Q44 46 50 44.4Q56 46 58 42C59 51 54 55 50 59C46 55 41 51 42 42Z", WHITE) +
    shape("M44.5 46.8Q48 47.4 50 44.4Q52 47.4 55.5 46.8M48.4 48.6H51.6M50 52V55") +
    shape("M41 29L38.5 17.5L45 23L50 15L55 23L61.5 17.5L59 29Z", GOLD) +
    shape("M40.6 28H59.4V32H40.6Z", dress.trim) +
    dot(50, 24.4, 1.5, dress.robe)
  );
}

function queen(dress: Dress): string {
  const petals = [0, 72, 144, 216, 288]
    .map((turn) => `<g transform="rotate(${turn} 69 42)">${dot(69, 39, 2.3, dress.trim)}</g>`)
    .join("");
  return (
    shape("M43 28C35 33 39 44 34 54L50 58L66 54C61 44 65 33 57 28Z", "#b8672e") +
    robe(dress) +
    shape("M46.5 47V50.5L43 51.4Q50 62 57 51.4L53.5 50.5V47Z", SKIN) +
    FACE +
    shape("M50 30Q48 34 41.6 35.5V29H58.4V34Q52 33 50 30Z", "#b8672e") +
    flat(shape("M47.4 45.2Q50 44.2 52.8 44.8Q50.4 48 47.4 45.2Z", RED)) +
    shape(
      "M42 29.5L39.5 21Q44.5 26 45.5 19.5Q48 24 50 17.5Q52 24 54.5 19.5Q55.5 26 60.5 21L58 29.5Q50 27 42 29.5Z",
      GOLD,
    ) +
    dot(50, 16.5, 1.4, WHITE) +
    dot(50, 54, 1.3, GOLD) +
    shape("M69 44Q70 54 67 62") +
    petals +
    dot(69, 42, 1.6, GOLD) +
    dot(67, 62, 2.4, SKIN)
  );
}

function jack(dress: Dress): string {
  return (
    shape("M69 70V34H70.6V70Z", "#b8672e") +
    shape("M69.8 22Q74.5 31 69.8 37Q65 31 69.8 22Z", "#d7dde6") +
    shape("M42 30C38 35 40 41 37.5 45Q40 49 44 47H56Q60 49 62.5 45C60 41 62 35 58 30Z", GOLD) +
    robe(dress) +
    shape("M45 47L40.5 53L47 56.5L50 52L53 56.5L59.5 53L55 47Z", WHITE) +
    FACE +
    shape("M47.4 45.4Q50.6 46.6 53.2 44.4") +
    shape("M52 24C52 17 58 14 65 14.5C63 20 59 24 52 24Z", WHITE) +
    shape("M41 30C33 26 41 20.5 51 21.5S64 27 59 30Z", dress.robe) +
    shape("M40.8 28.5H59.2V32H40.8Z", dress.trim) +
    dot(54, 26, 1.5, GOLD)
  );
}

const COURT: Record<string, (dress: Dress) => string> = { J: jack, Q: queen, K: king };

const outlined = (shapes: string): string =>
  `<g stroke="${INK}" stroke-width=".7" stroke-linejoin="round" stroke-linecap="round">${shapes}</g>`;

/** A two-headed figure in its frame, or null for a rank that has none. */
export function court(rank: string, suit: Suit): string | null {
  const draw = COURT[rank];
  if (!draw) return null;
  const half = draw(DRESS[suit]) + pips(suit, [31.5, 20, 0.5]);
  const tint = isRed(suit) ? "#fdf0dc" : "#eaf1f4";
  return outlined(
    `<rect x="24.5" y="11" width="51" height="118" rx="3" fill="${tint}" stroke="#c9a648"/>` +
      `${half}<g transform="rotate(180 50 70)">${half}</g>` +
      shape("M26 68.4H74V71.6H26Z", GOLD) +
      shape("M50 65.5L54 70L50 74.5L46 70Z", WHITE),
  );
}

export function jester(): string {
  const bells: [number, number][] = [
    [31.5, 30],
    [53, 11.5],
    [68.5, 30],
    [35, 57],
    [44, 62],
    [56, 62],
    [65, 57],
  ];
  const figure =
    shape("M44 47L35 56L44 54.5L44 61L50 55.5L56 61L56 54.5L65 56L56 47Z", RED) +
    shape("M47 49L44 61L50 55.5ZM53 49L56 61L50 55.5Z", BLUE) +
    FACE +
    shape("M45.6 44Q50 45.6 54.4 43.4Q53 48 50 48T45.6 44Z", WHITE) +
    shape("M45 30C43 22 46 14 52.5 12C51 18 57 22 55 30Z", GREEN) +
    shape("M42 32C40 26 35 25 31.5 29C31 17 48 18 50 31Z", RED) +
    shape("M58 32C60 26 65 25 68.5 29C69 17 52 18 50 31Z", BLUE) +
    shape("M41.4 30Q50 27.5 58.6 30V33Q50 30.5 41.4 33Z", GOLD) +
    bells.map(([x, y]) => dot(x, y, 1.9, GOLD)).join("");
  return `<circle cx="50" cy="72" r="29" fill="#f4e9fa"/><g transform="translate(50 70)scale(1.5)translate(-50 -38)">${outlined(figure)}</g>`;
}
