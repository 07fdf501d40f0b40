/** The entry point of the page: starts the worker, and puts the table in the waiting felt's place. */

import { _, N_, speak } from "../common/text";
import css from "../styles/page/table.css";
import { OWNERS_DIALOGS } from "../table/dialogs/owners";
import { mount } from "../table/layout";
import { Table } from "../table/state/table";
import { h, set } from "../ui/dom";
import { followTheme } from "../ui/theme";
import { bar } from "./bar";
import { Connection } from "./connection";
import type { Problem } from "./frames";
import { menu } from "./menu";
import { keepForOffline } from "./updates";

/** A download that brings nothing for so long is told of, though it may yet go on. */
const STALL_MS = 30_000;

const page = document.documentElement;
const place = document.getElementById("table") as HTMLElement;
const folder = (name: string): string => new URL(place.dataset[name] ?? "", location.href).href;

function showLoading(connection: Connection): void {
  const fail = (problem: Problem): void => set(page, { "data-problem": problem });
  let stall = setTimeout(fail, STALL_MS, "download");
  const loading = new AbortController();
  function showProgress(share: number): void {
    clearTimeout(stall);
    set(page, { "data-problem": null });
    if (share < 1) stall = setTimeout(fail, STALL_MS, "download");
    // Without a value the bar moves by itself, while Python starts.
    for (const bar of place.querySelectorAll("progress")) set(bar, { value: share < 1 && share });
  }
  connection.on("progress", showProgress, loading.signal);
  connection.on<Problem>("failed", (problem) => {
    loading.abort(); // The other files go on arriving.
    clearTimeout(stall);
    fail(problem);
  });
}

function showTable(connection: Connection): void {
  let view: { table: Table; life: AbortController } | undefined;

  /** Labels are worded as a table is built, so a new language takes a new table. */
  function build(): void {
    const life = new AbortController();
    const before = view?.table;
    view?.life.abort();
    speak(connection.traits.messages);
    page.lang = connection.traits.messages.language;
    document.title = _("I Doubt It");
    const table = new Table(connection.host(life.signal));
    const top = bar(table, connection);
    const root = mount(table, place, top, {
      ...OWNERS_DIALOGS,
      menu: [N_("Menu"), () => menu(table, connection)],
    });
    root.after(h("style", {}, css));
    followTheme(place, root, life.signal);
    view = { table, life };
    // A frame must not take the keyboard from the page around it.
    if (window.top === window || before) root.focus({ preventScroll: true });
    if (before) table.takeOverFrom(before);
  }

  build();
  place.replaceChildren();
  connection.on("messages", build);
  connection.on("news", () => view?.table.redraw());
}

/** Once a link's game is stored, a reload should find the latest game, and not deal that again. */
function dropQueryWhenStored(connection: Connection): void {
  const namesLanguage = /[?&;]language=/i.test(location.search);
  function drop(): void {
    const { state, language } = connection.traits;
    const rest = namesLanguage ? `?language=${language}` : "";
    if (location.search !== rest && state.autosaved && connection.isStored) {
      history.replaceState(null, "", location.pathname + rest);
    }
  }
  connection.on("state", drop);
  connection.on("language", drop);
}

/** The rules below the table open at its game, and their links deal without loading again. */
function linkRules(connection: Connection): void {
  function openRules(): void {
    for (const rules of document.querySelectorAll("details")) {
      rules.open = rules.dataset.rules === connection.traits.menu.setup.preset;
    }
  }
  openRules();
  connection.on("menu", openRules);
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[data-deal]")) {
    link.addEventListener("click", (click) => {
      if (click.ctrlKey || click.metaKey) return;
      click.preventDefault();
      connection.send({ type: "follow", query: link.search });
      scrollTo(0, 0);
    });
  }
}

try {
  const connection = new Connection({ app: folder("app"), pyodide: folder("pyodide") });
  showLoading(connection);
  connection.on("start", () => {
    showTable(connection);
    dropQueryWhenStored(connection);
    linkRules(connection);
    keepForOffline(connection);
  });
} catch (error) {
  // A sandboxed frame may start no worker.
  set(page, { "data-problem": "browser" });
  console.error(error);
}
