/** Small helpers for building DOM and updating it in place. Strings always become text. */

import common from "../styles/common.css";

export type Child = Node | string | null | false | undefined;
export type Attributes = Record<string, string | number | boolean | null | undefined>;

/** The attribute that keeps Jupyter's shortcuts, such as "delete this cell", off an element. */
export const OWN_KEYS = "data-lm-suppress-shortcuts";
const FOCUSABLE = "button, input, select, summary, [tabindex]";

const present = (children: Child[]): (Node | string)[] =>
  children.filter((child): child is Node | string => Boolean(child));

function attributeText(name: string, value: Attributes[string]): string | null {
  const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
  if (isFlag) return value ? "" : null;
  return value?.toString() ?? null;
}

/**
 * Sets attributes, and CSS variables by their names, such as `--at`. Null and false remove one,
 * but ARIA states spell their booleans out.
 */
export function set(element: HTMLElement | SVGElement, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    const text = attributeText(name, value);
    if (name.startsWith("--")) element.style.setProperty(name, text);
    else if (text === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/** Makes an element: `h("p.note", {}, "text")` gives `<p class="note">text</p>`. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  selector: Tag | `${Tag}.${string}`,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag as Tag);
  if (classes.length) element.className = classes.join(" ");
  set(element, attributes);
  if (element.matches(FOCUSABLE)) element.setAttribute(OWN_KEYS, "true");
  element.append(...present(children));
  return element;
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(element, attributes);
  element.append(...present(children));
  return element;
}

export function button(
  label: Child | Child[],
  onClick: (click: MouseEvent) => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const element = h(
    "button",
    { type: "button", class: "button", ...attributes },
    ...[label].flat(),
  );
  element.addEventListener("click", onClick);
  return element;
}

/** Sets an element's text, if it differs. */
export function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A style element with the common styles, and then these. */
export const styles = (css: string): HTMLElement => h("style", {}, common, css);

/** Puts the element behind the container's shadow root, which keeps the page's styles out. */
export function inShadow(container: HTMLElement, css: string, element: HTMLElement): void {
  const shadow = container.shadowRoot ?? container.attachShadow({ mode: "open" });
  shadow.replaceChildren(styles(css), element);
}

const drawn = new WeakMap<Element, string>();

/** Rebuilds the children only when `data` has changed, and says whether it did. */
export function fill(element: Element, data: unknown, build: () => Child[]): boolean {
  const key = JSON.stringify(data) ?? "";
  if (drawn.get(element) === key) return false;
  drawn.set(element, key);
  element.replaceChildren(...present(build()));
  return true;
}

/**
 * Keeps one child for each key, and returns them in order. It adds and removes children but never
 * moves or rebuilds one, which would drop its focus or take it from under a click.
 */
export function keyedChildren<Key, Made extends Element>(
  parent: Element,
  build: (key: Key) => Made,
): (keys: Key[]) => Made[] {
  const made = new Map<Key, Made>();
  return (keys) => {
    for (const [key, child] of made) {
      if (keys.includes(key)) continue;
      made.delete(key);
      child.remove();
    }
    return keys.map((key, index) => {
      const kept = made.get(key);
      if (kept) return kept;
      const child = parent.insertBefore(build(key), parent.children[index] ?? null);
      made.set(key, child);
      return child;
    });
  };
}

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
