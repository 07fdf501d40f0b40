/** What the table and the room's board both need of anywidget. */

import { h, OWN_KEYS } from "../ui/dom";
import type { Kernel } from "./kernel";

type Listener = (...args: never[]) => void;

export interface Model<Traits> {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set(name: keyof Traits, value: unknown): void;
  save_changes(): void;
  send(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
  on(event: string, listener: Listener): void;
  off(event: string, listener: Listener): void;
  widget_manager?: { kernel?: Kernel | null };
}

export function listen<Traits>(
  model: Model<Traits>,
  event: string,
  listener: Listener,
  signal: AbortSignal,
): void {
  model.on(event, listener);
  signal.addEventListener("abort", () => model.off(event, listener));
}

/** Makes a widget's `render`. Older anywidgets give no `signal`, and only call what it returns. */
export const rendering =
  <Traits>(show: (model: Model<Traits>, container: HTMLElement, signal: AbortSignal) => void) =>
  (context: { model: Model<Traits>; el: HTMLElement; signal?: AbortSignal }): (() => void) => {
    const life = new AbortController();
    const container = h("div", { [OWN_KEYS]: "true" });
    context.el.style.flexGrow = "1";
    context.el.append(container);
    show(context.model, container, life.signal);
    const close = (): void => {
      life.abort();
      container.remove();
    };
    context.signal?.addEventListener("abort", close);
    return close;
  };
