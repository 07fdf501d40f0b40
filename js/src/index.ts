/** The anywidget entry point. */

import { h, OWN_KEYS } from "./dom";
import type { Model } from "./host/model";
import { followTheme } from "./host/theme";
import { screen } from "./screen";
import css from "./styles/index.css";
import { Table } from "./table";

interface RenderContext {
  model: Model;
  el: HTMLElement;
  signal?: AbortSignal;
}

export default () => {
  const views = new Set<Table>();

  function render({ model, el, signal }: RenderContext): () => void {
    const life = new AbortController();
    const table = new Table(model, life.signal, views);
    // A shadow root keeps the host's styles out, and ours in.
    const host = h("div", { [OWN_KEYS]: "true" });
    const shadow = host.attachShadow({ mode: "open" });
    const root = screen(table, shadow);
    shadow.append(h("style", {}, css), root);
    el.style.flexGrow = "1";
    el.append(host);
    followTheme(host, root, life.signal);
    views.add(table);
    table.redraw();

    const close = (): void => {
      life.abort();
      if (table.rolling) table.roll(false);
      views.delete(table);
      host.remove();
    };
    // Some hosts abort the signal; others only call what `render` returns.
    signal?.addEventListener("abort", close);
    return close;
  }

  return { render };
};
