/** The entry point in a notebook: shows the table as an anywidget. */

import type { Dialogs } from "../dialogs/dialogs";
import { options } from "../dialogs/options";
import { setup } from "../dialogs/setup";
import type { Host } from "../host";
import { mount } from "../layout";
import type { Traits } from "../protocol";
import { Table } from "../table";
import { N_ } from "../text";
import { followTheme } from "../theme";
import { toolbar } from "../toolbar";
import { leave, shareKeyboard, takeKeyboardIfRunAlone } from "./cells";
import { watchKernel } from "./kernel";
import { listen, type Model, rendering } from "./model";

const MENUS: Dialogs = {
  setup: [N_("Set up a new game"), setup],
  options: [N_("Options"), options],
};

function widgetHost(
  model: Model<Traits>,
  container: HTMLElement,
  signal: AbortSignal,
  redraw: () => void,
): Host {
  return {
    get: (name) => model.get(name),
    change(name, value) {
      model.set(name, value);
      model.save_changes();
    },
    send: (message, buffers) => model.send(message, undefined, buffers),
    onChange: (name, listener) => listen(model, `change:${name}`, listener, signal),
    onReply: (listener) => listen(model, "msg:custom", listener, signal),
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

  function show(model: Model<Traits>, container: HTMLElement, signal: AbortSignal): void {
    const host = widgetHost(model, container, signal, () => table.redraw());
    const table: Table = new Table(host, views);
    const root = mount(table, container, toolbar(table), MENUS);
    followTheme(container, root, signal);
    shareKeyboard(container);
    fitPane(container, signal, () => takeKeyboardIfRunAlone(container, root));
  }

  return { render: rendering(show) };
};
