/** What the sections of the new game dialog share. */

import { type Child, h } from "../dom";
import type { Menu, Setup } from "../protocol";

export interface Draft {
  menu: Menu;
  setup: Setup;
  /** The names that empty boxes stand for. */
  names: string[];
  changed(): void;
}

export interface Section {
  el: HTMLElement;
  refresh(): void;
}

export const section = (title: string, ...children: Child[]): HTMLElement =>
  h("fieldset", {}, h("legend", {}, title), ...children);
