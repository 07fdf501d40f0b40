/** Works out where each card of a hand goes, so that its index shows and it can be tapped. */

/** A width and a height in em, and the em in pixels. */
export interface Box {
  width: number;
  height: number;
  em: number;
}

export interface Spot {
  x: number;
  y: number;
  turn: number;
}

/** Sizes in em: a card, the strip of it that must show, and the room for a selected one to rise. */
export const CARD = { width: 5.2, height: 7.28 };
const STRIP = { width: 1.72, height: 2.5 };
const FINGER_PX = 24.1;
const LIFT = 1.1;
const MARGIN = 0.5;
const CORNER = 1.3;

/** Lays `count` cards out in a box, in one curved row if they fit and in straight rows if not. */
export function spread(count: number, { width, height, em }: Box): Spot[] {
  const strip = Math.max(STRIP.width, FINGER_PX / em);
  const room = Math.max(width - CARD.width - 2 * MARGIN, strip);
  const rows = Math.ceil(count / (Math.floor(room / strip) + 1));
  const perRow = Math.ceil(count / rows);
  const even = room / Math.max(perRow - 1, 1);
  // Given the room, a hand keeps clear of the table's corners.
  const dx = Math.min(even, Math.max(even * 0.93, strip), CARD.width * 0.62);
  const dy = Math.max(Math.min((height - LIFT) / rows, CARD.height / 2), STRIP.height);
  const top = rows > 1 ? LIFT : Math.max(LIFT, height - CARD.height - 0.5);
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);

    const offset = ((index % perRow) - (perRow - 1) / 2) * dx;
    const bend = rows > 1 ? 0 : offset / 20;
    return {
      x: (width - CARD.width) / 2 + offset,
      y: top + row * dy + bend * bend * 0.9,
      turn: bend * 5,
    };
  });
}

/** The scroll position nearest to `top` at which a selected card's index shows, all in em. */
export function scrollToShow({ y }: Spot, top: number, { height }: Box): number {
  const lowest = y + STRIP.height - height;
  const highest = y - LIFT;
  return Math.min(Math.max(top, lowest), highest);
}

/** The height that shows the last row's indices. */
export const depth = (spots: Spot[]): number => (spots.at(-1)?.y ?? 0) + STRIP.height;

/** Whether the outer cards reach the table's rounded corners. */
export const reachesCorners = ([first]: Spot[]): boolean => first !== undefined && first.x < CORNER;

/** Whether the cards lie in more than one row. */
export const hasRows = (spots: Spot[]): boolean =>
  spots.some(({ x }, index) => index > 0 && x === spots[0]?.x);
