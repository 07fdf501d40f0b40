/** The entry point in a notebook: shows the table as an anywidget. */

import { h, OWN_KEYS } from "../dom";
import type { Host } from "../host";
import { mount } from "../layout";
import type { Message, Traits } from "../protocol";
import { Table } from "../table";
import { _ } from "../text";
import { leave, shareKeyboard, takeKeyboardIfRunAlone } from "./cells";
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
}

const explainSilence = (): string =>
  _(
    "The kernel is not answering. If a cell is running, the game goes on when it ends. If the kernel was restarted, run the table’s cell again.",
  );

function widgetHost(model: Model, container: HTMLElement, signal: AbortSignal): Host {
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
    explainSilence,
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
    const table = new Table(widgetHost(context.model, container, life.signal), views);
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
