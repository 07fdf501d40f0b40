/** The panel beside the felt: the last reveal, and tabs for the log and the teaching aids. */

import { _, N_ } from "../../common/text";
import type { Reveal, Snapshot } from "../../protocol";
import { verdictTag } from "../../ui/controls";
import { button, type Child, fill, h, set } from "../../ui/dom";
import { arrowKeys } from "../../ui/focus";
import type { Part } from "../../ui/part";
import { evidence } from "../felt/reveal";
import type { Table, TabName } from "../state/table";
import { restoreButton } from "../toolbar";
import { coachTab, countTab } from "./coach";
import { guessesTab } from "./guesses";
import { habitsTab } from "./habits";
import { logTab } from "./log";
import { reviewTab } from "./review";
import { scoreTab } from "./score";
import { xrayTab } from "./xray";

interface Tab {
  name: TabName;
  title: string;
  build(table: Table): Part;
  offered(state: Snapshot): unknown;
  /** Whether it comes to the front when it is first offered. */
  eager?: true;
}

/** The tabs, in order. Of two eager ones that arrive together, the later comes to the front. */
const TABS: Tab[] = [
  { name: "log", title: N_("Log"), build: logTab, offered: () => true },
  { name: "score", title: N_("Score"), build: scoreTab, offered: (state) => state.score },
  { name: "xray", title: N_("Hands"), build: xrayTab, offered: (state) => state.xray },
  {
    name: "coach",
    title: N_("Coach"),
    build: coachTab,
    offered: (state) => state.coach,
    eager: true,
  },
  { name: "count", title: N_("Count"), build: countTab, offered: (state) => state.coach },
  {
    name: "guesses",
    title: N_("Guesses"),
    build: guessesTab,
    offered: (state) => state.guess,
    eager: true,
  },
  {
    name: "habits",
    title: N_("Habit"),
    build: habitsTab,
    offered: (state) => state.habits.length,
    eager: true,
  },
  {
    name: "review",
    title: N_("Review"),
    build: reviewTab,
    offered: (state) => state.review,
    eager: true,
  },
];

const MOST_IN_LAST_REVEAL = 6;

function lastReveal(reveal: Reveal | null): Child[] {
  if (!reveal) return [h("p.muted", {}, _("The cards of the last doubt will stay here."))];
  const verdict = verdictTag(!reveal.truthful, reveal.verdict);
  return [
    evidence(reveal, MOST_IN_LAST_REVEAL),
    h("div", {}, h("p.muted", {}, reveal.challenge), h("p", {}, verdict, ` ${reveal.outcome}`)),
  ];
}

export function side(table: Table): Part & { follow(state: Snapshot): void } {
  const reveal = h("div.last-reveal", { role: "group", "aria-label": _("Last reveal") });
  const strip = h("div.tabs", { role: "tablist" });
  const el = h("div.side", {}, reveal, strip);
  const tabs = TABS.map((tab) => {
    const handle = button(_(tab.title), () => table.update({ tab: tab.name }), {
      class: "tab",
      role: "tab",
      id: `tab-${tab.name}`,
    });
    const part = tab.build(table);
    const sheet = h(
      "div.sheet",
      { role: "tabpanel", "aria-labelledby": handle.id, tabindex: 0 },
      part.el,
    );
    strip.append(handle);
    el.append(sheet);
    return { ...tab, handle, part, sheet, wasOffered: false };
  });
  const restore = restoreButton(table, "button restore");
  el.append(restore.el);
  let calibrated = false;
  let wasOver = false;
  arrowKeys(strip, (handle) => handle.click());

  /** Settles which tab is in front, before anything that depends on it is drawn. */
  function follow(state: Snapshot): void {
    for (const tab of tabs) {
      const offered = Boolean(tab.offered(state));
      if (offered && !tab.wasOffered && tab.eager) table.tab = tab.name;
      if (!offered && table.tab === tab.name) table.tab = "log";
      tab.wasOffered = offered;
    }
    // The score takes the log's place at the end of a game, and gives it back for the next.
    const isOver = Boolean(state.result && state.score);
    if (isOver !== wasOver && table.tab === (isOver ? "log" : "score")) {
      table.tab = isOver ? "score" : "log";
    }
    wasOver = isOver;
    if (state.guess?.calibration && !calibrated && !state.review) table.tab = "guesses";
    calibrated = Boolean(state.guess?.calibration);
  }

  function draw(state: Snapshot): void {
    reveal.hidden = table.tab === "review" || table.tab === "habits";
    restore.draw(state);
    fill(reveal, state.reveal, () => lastReveal(state.reveal));
    for (const { name, handle, sheet, part, wasOffered } of tabs) {
      const chosen = name === table.tab;
      set(handle, { hidden: !wasOffered, "aria-selected": chosen, tabindex: chosen ? 0 : -1 });
      sheet.hidden = !chosen;
      // Tabs at the back are drawn too, so that none keeps cards that are hidden again.
      part.draw(state);
    }
  }

  return { el, draw, follow };
}
