/** A grid of buttons that fills an area, each as large as their number allows. */

import { button, h, keyedChildren, set } from "../ui/dom";

/** About how wide the area is for its height. */
const AREA_SHAPE = 1.5;

/** A name that is smaller the longer it is, so that less of it is cut off. */
export const fittedName = (name: string): HTMLElement =>
  h("span.who.one-line", { "--letters": name.length }, name);

export function buttonGrid<Item>(
  label: string,
  idOf: (item: Item) => number,
  drawCell: (el: HTMLElement, item: Item) => void,
  onClick: (item: Item) => void,
): { el: HTMLElement; draw(items: Item[], width: number, height: number): void } {
  const list = h("div.cells");
  let shown: Item[] = [];
  const cellsFor = keyedChildren(list, (id: number) => {
    const choose = (): void => onClick(shown.find((item) => idOf(item) === id) as Item);
    return button(null, choose, { class: "cell" });
  });

  /** Draws the items in cells of `width` by `height` em, in the columns that make them largest. */
  function draw(items: Item[], width: number, height: number): void {
    shown = items;
    for (const [index, cell] of cellsFor(items.map(idOf)).entries())
      drawCell(cell, items[index] as Item);
    const rowsFor = (columns: number): number => Math.ceil(items.length / columns) || 1;
    const scale = (columns: number): number =>
      Math.min(AREA_SHAPE / (columns * width), 1 / (rowsFor(columns) * height));
    let columns = 1;
    for (let count = 2; count <= items.length; count++) {
      if (scale(count) > scale(columns)) columns = count;
    }
    set(list, {
      "--width": width,
      "--height": height,
      "--columns": columns,
      "--rows": rowsFor(columns),
    });
  }
  return { el: h("div.grid", { role: "group", "aria-label": label }, list), draw };
}
