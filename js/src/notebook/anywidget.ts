/** The entry point in a notebook: shows the table as an anywidget. */

import { h, OWN_KEYS } from "../dom";
import type { Host, Message } from "../host";
import { mount } from "../layout";
import type { Traits } from "../protocol";
import { Table } from "../table";
import { leave, shareKeyboard, takeKeyboardIfRunAlone } from "./cells";
import { type Kernel, watchKernel } from "./kernel";
import { followTheme } from "./theme";

type Listener = (...args: never[]) => void;

/** The part of anywidget's model that the table uses. */
interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set(name: keyof Traits, value: unknown): void;
  save_changes(): void;
  send(message: Message, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
  on(event: string, listener: Listener): void;
  off(event: string, listener: Listener): void;
  widget_manager?: { kernel?: Kernel | null };
}

function widgetHost(
  model: Model,
  container: HTMLElement,
  signal: AbortSignal,
  redraw: () => void,
): Host {
  function listen(event: string, listener: Listener): void {
    model.on(event, listener);
    signal.addEventListener("abort", () => model.off(event, listener));
  }
  return {
    get: (name) => model.get(name),
    change(name, value) {
      model.set(name, value);
      model.save_changes();
    },
    send: (message, buffers) => model.send(message, undefined, buffers),
    onChange: (name, listener) => listen(`change:${name}`, listener),
    onReply: (listener) => listen("msg:custom", listener),
    trouble: watchKernel(model.widget_manager?.kernel, signal, redraw),
    leave: () => leave(container),
    signal,
  };
}

/** Tells the styles how tall Jupyter's scrolling pane is, from when the table is first in it. */
function fitPane(container: HTMLElement, signal: AbortSignal, onFirstFit: () => void): void {
  let pane: Element | null = null;
  const observer = new ResizeObserver(() => {
    const isFirst = !pane;
    pane ??= container.closest(".jp-WindowedPanel-outer");
    if (!pane) return;
    if (pane.clientHeight) container.style.setProperty("--pane", `${pane.clientHeight}px`);
    if (!isFirst) return;
    observer.unobserve(container);
    requestAnimationFrame(() => {
      if (!pane || signal.aborted) return;
      observer.observe(pane);
      onFirstFit();
    });
  });
  observer.observe(container);
  signal.addEventListener("abort", () => observer.disconnect());
}

export default () => {
  const views = new Set<Table>();

  /** Older anywidgets give no `signal`, and only call the function that is returned. */
  function render(context: { model: Model; el: HTMLElement; signal?: AbortSignal }): () => void {
    const life = new AbortController();
    const container = h("div", { [OWN_KEYS]: "true" });
    const host = widgetHost(context.model, container, life.signal, () => table.redraw());
    const table: Table = new Table(host, views);
    context.el.style.flexGrow = "1";
    context.el.append(container);
    const root = mount(table, container);
    followTheme(container, root, life.signal);
    shareKeyboard(container);
    fitPane(container, life.signal, () => takeKeyboardIfRunAlone(container, root));

    const close = (): void => {
      life.abort();
      container.remove();
    };
    context.signal?.addEventListener("abort", close);
    return close;
  }

  return { render };
};
