/** Form controls and small pictures that several parts share. */

import { _, spoken } from "../common/text";
import type { Figure } from "../protocol";
import { type Attributes, button, type Child, h, range, svg } from "./dom";

const ICONS = {
  pause: "M8 5v14M16 5v14",
  play: "M7 5l12 7-12 7z",
  back: "M18 6l-8 6 8 6zM6 6v12",
  forward: "M6 6l8 6-8 6zM18 6v12",
  end: "M5 6l6 6-6 6M13 6l6 6-6 6",
  undo: "M8 4L4 9l4 5M4 9h10a5.5 5.5 0 010 11h-4",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  help: "M8.5 8.5a3.5 3.5 0 116 2.5c-1.5 1.2-2.5 1.5-2.5 4M12 19.5v.1",
  setup: "M9 4h11v15H9zM9 7l-6 1.5L6 21l6-1.5",
  options: "M4 7h16M4 17h16M9 4v6M15 14v6",
  log: "M4 6h16M4 12h16M4 18h10",
  ladder: "M7 3v18M17 3v18M7 7h10M7 12h10M7 17h10",
  day: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  menu: "M11 5a1 1 0 102 0 1 1 0 00-2 0M11 12a1 1 0 102 0 1 1 0 00-2 0M11 19a1 1 0 102 0 1 1 0 00-2 0",
  enlarge: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
  truth: "M5 13l5 5 9-12",
  bluff: "M2 8q5-2 10 1 5-3 10-1c0 9-7 10-10 6-3 4-10 3-10-6zM6.5 11.5l2 .7M17.5 11.5l-2 .7",
  eye: "M2 12q10-13 20 0-10 13-20 0zM12 10a2 2 0 100 4 2 2 0 000-4",
};

export type Icon = keyof typeof ICONS;

export const icon = (name: Icon): SVGElement =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );

/** A tag that says truth or bluff, by a picture and a word as well as by colour. */
export const verdictTag = (bluff: boolean, text = bluff ? _("Bluff") : _("True")): HTMLElement =>
  h(bluff ? "span.tag.bluff" : "span.tag.truth", {}, icon(bluff ? "bluff" : "truth"), text);

export const field = (label: string, ...controls: Child[]): HTMLElement =>
  h("label.field", {}, h("span", {}, label), ...controls);

export const closeButton = (label: string, onClick: () => void): HTMLElement =>
  button(icon("close"), onClick, { class: "button quiet", "aria-label": label });

export const dismiss = (onClick: () => void): HTMLElement => closeButton(_("Dismiss"), onClick);

/** A message, with its buttons beside it. */
export const banner = (
  words: Child | Child[],
  controls: Child[] = [],
  attributes?: Attributes,
): HTMLElement => h("div.banner", attributes, h("div", {}, ...[words].flat()), ...controls);

/** A switch. Its owner keeps `aria-checked` up to date. */
export const toggle = (label: string, onClick: () => void): HTMLButtonElement =>
  button([h("span.track"), label], onClick, { class: "button quiet", role: "switch" });

/** A control, with a note under it on what it does. */
export const option = (control: HTMLElement, note: string): HTMLElement =>
  h("div.option", {}, control, h("p.muted", {}, note));

export function input(
  attributes: Attributes,
  onInput: (input: HTMLInputElement) => void,
): HTMLInputElement {
  const element = h("input", attributes);
  element.addEventListener("input", () => onInput(element));
  return element;
}

/** A hidden input for a JSON file. Click it to ask for one. */
export function filePicker(onChoose: (file: File) => Promise<void>): HTMLInputElement {
  const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await onChoose(file);
    // Otherwise the same file, once mended, could not be chosen again.
    picker.value = "";
  });
  return picker;
}

/** A box to tick, and the label that holds it. */
export function checkbox(
  label: string,
  onChange: (isTicked: boolean) => void,
  attributes: Attributes = {},
): { el: HTMLElement; box: HTMLInputElement } {
  const box = input({ type: "checkbox", ...attributes }, ({ checked }) => onChange(checked));
  return { el: h("label.check", {}, box, label), box };
}

export interface Option {
  key: string;
  title: string;
}

export const numberOptions = (numbers: number[]): Option[] =>
  numbers.map((number) => ({ key: String(number), title: String(number) }));

export function select(
  options: Option[],
  chosen: string,
  onChange: (key: string) => void,
  attributes: Attributes = {},
): HTMLSelectElement {
  const items = options.map(({ key, title }) =>
    h("option", { value: key, selected: key === chosen }, title),
  );
  const element = h("select", attributes, ...items);
  element.addEventListener("change", () => onChange(element.value));
  return element;
}

export function languageMenu(onChoose: (code: string) => void): HTMLElement {
  const { language, languages } = spoken();
  const options = Object.entries(languages).map(([key, title]) => ({ key, title }));
  return field(_("Language"), select(options, language, onChoose, { id: "language" }));
}

/** Draws a chance as twenty squares, with that share of them filled. */
export function waffle({ value, text }: Figure, label: string): HTMLElement {
  const squares = range(20).map((index) => h("i", { "data-on": index < Math.round(value * 20) }));
  return h("div.waffle", { role: "img", "aria-label": `${label}: ${text}` }, ...squares);
}

/** A table whose rows each start with their heading. */
export function dataTable(label: string, columns: string[], rows: Child[][]): HTMLElement {
  const head = columns.map((text) => (text ? h("th", { scope: "col" }, text) : h("td")));
  const body = rows.map(([heading, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, heading), ...cells.map((cell) => h("td", {}, cell))),
  );
  return h(
    "table",
    { "aria-label": label },
    h("thead", {}, h("tr", {}, ...head)),
    h("tbody", {}, ...body),
  );
}

/** Content that is hidden until its summary is clicked. */
export const folded = (summary: string, ...children: Child[]): HTMLElement =>
  h("details", {}, h("summary", {}, summary), ...children);

/** A Python traceback, folded away, or nothing if it is empty. */
export const traceback = (detail: string): Child =>
  detail && folded(_("Details"), h("pre", { tabindex: 0 }, detail));
