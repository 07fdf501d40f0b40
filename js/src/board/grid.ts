/** Buttons that share an area, as large as their number allows. */

import { button, h, style } from "../dom";

interface Cell<Item> {
  el: HTMLButtonElement;
  item: Item;
}

/** About how wide the area is for its height. */
const AREA_SHAPE = 1.5;

/** A name that is smaller the longer it is, so that less of it is cut off. */
export function fittedName(name: string): HTMLElement {
  const el = h("span.who", {}, name);
  style(el, { letters: name.length });
  return el;
}

/** A button lasts as long as its item, so that a redraw never takes it from under a click. */
export function buttonGrid<Item>(
  label: string,
  idOf: (item: Item) => number,
  drawCell: (el: HTMLElement, item: Item) => void,
  onClick: (item: Item) => void,
): { el: HTMLElement; draw(items: Item[], width: number, height: number): void } {
  const list = h("div.cells");
  const cells = new Map<number, Cell<Item>>();

  function add(item: Item): Cell<Item> {
    const cell = { item, el: button(null, () => onClick(cell.item), { class: "cell" }) };
    cells.set(idOf(item), cell);
    list.append(cell.el);
    return cell;
  }

  /** A cell needs `width` by `height` em. */
  function draw(items: Item[], width: number, height: number): void {
    const ids = new Set(items.map(idOf));
    for (const [id, { el }] of cells) if (!ids.has(id) && cells.delete(id)) el.remove();
    for (const item of items) {
      const cell = cells.get(idOf(item)) ?? add(item);
      cell.item = item;
      drawCell(cell.el, item);
    }
    const rowsFor = (columns: number): number => Math.ceil(items.length / columns) || 1;
    const scale = (columns: number): number =>
      Math.min(AREA_SHAPE / (columns * width), 1 / (rowsFor(columns) * height));
    let columns = 1;
    for (const index of items.keys()) if (scale(index + 1) > scale(columns)) columns = index + 1;
    style(list, { width, height, columns, rows: rowsFor(columns) });
  }
  return { el: h("div.grid", { role: "group", "aria-label": label }, list), draw };
}
