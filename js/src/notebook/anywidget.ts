/** The entry point in a notebook: shows the table as an anywidget. */

import { speak } from "../common/text";
import type { Traits } from "../protocol";
import { OWNERS_DIALOGS } from "../table/dialogs/owners";
import { mount } from "../table/layout";
import type { Host } from "../table/state/host";
import { Table } from "../table/state/table";
import { toolbar } from "../table/toolbar";
import { focusGame } from "../ui/focus";
import { followTheme } from "../ui/theme";
import { leave, shareKeyboard, takeKeyboardIfRunAlone } from "./cells";
import { watchKernel } from "./kernel";
import { listen, type Model, rendering } from "./model";

function widgetHost(
  model: Model<Traits>,
  container: HTMLElement,
  signal: AbortSignal,
  trouble: Host["trouble"],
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
    trouble,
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

/** Sends the kernel the browser's languages. It waits for no answer: the kernel may be gone. */
function greet(model: Model<Traits>): void {
  if (navigator.language.startsWith(model.get("language"))) return;
  const { position } = model.get("state");
  model.send({ type: "greet", languages: [...navigator.languages], position });
}

/** Anywidget calls this once for a widget, and `render` once for each view of it. */
export default () => {
  const views = new Set<Table>();

  function show(model: Model<Traits>, container: HTMLElement, signal: AbortSignal): void {
    let view: { table: Table; root: HTMLElement; life: AbortController } | undefined;
    const trouble = watchKernel(model.widget_manager?.kernel, signal, () => view?.table.redraw());

    /** Builds the table, and builds it again for a new language, since labels are worded once. */
    function build(): void {
      const hadFocus = container.shadowRoot?.activeElement;
      const life = new AbortController();
      const before = view?.table;
      view?.life.abort();
      speak(model.get("messages"));
      const table = new Table(widgetHost(model, container, life.signal, trouble), views);
      const root = mount(table, container, toolbar(table), OWNERS_DIALOGS);
      view = { table, root, life };
      followTheme(container, root, life.signal);
      if (hadFocus) focusGame(root);
      if (before) table.takeOverFrom(before);
    }

    build();
    listen(model, "change:messages", build, signal);
    signal.addEventListener("abort", () => view?.life.abort());
    shareKeyboard(container);
    fitPane(container, signal, () => {
      if (view) takeKeyboardIfRunAlone(container, view.root);
    });
    greet(model);
  }

  return { render: rendering(show) };
};
