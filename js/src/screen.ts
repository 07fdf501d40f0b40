/** Puts the parts together, and redraws them all whenever anything changes. */

import { announcer } from "./announcer";
import { banners } from "./banners";
import { dialogs } from "./dialogs/dialogs";
import { h, set, style } from "./dom";
import { felt } from "./felt/felt";
import { keepingFocus } from "./focus";
import { keyboard } from "./keyboard";
import { pacer } from "./pacer";
import { ignoreStrayClicks } from "./pointer";
import type { Snapshot } from "./protocol";
import { side } from "./side/side";
import { tempo } from "./suspense";
import type { Table } from "./table";
import { timeline } from "./timeline";
import { toolbar } from "./toolbar";

/** What the table is waiting for, in a word, for styles and for scripts that drive it. */
function waitingFor(table: Table, state: Snapshot): string {
  const asked = table.link.unanswered(state.position).some(({ type }) => type !== "risk");
  if (table.suspense) return "reveal";
  if (asked) return "kernel";
  if (state.failure) return "error";
  if (state.timeline?.replaying) return "replay";
  if (state.result) return "over";
  if (state.intro?.waiting) return "start";
  if (state.curtain) return "curtain";
  if (state.guess?.asking) return "guess";
  if (state.turn) return state.turn.doubt ? "doubt" : "play";
  return table.setting("paused") ? "paused" : "bots";
}

/** A finished game squeezes its timeline in, unless it had one in play and so has the room. */
function compactness(): (state: Snapshot) => boolean {
  let roomy: Snapshot | null = null;
  return (state) => {
    const { timeline, scene, can } = state;
    const isSameGame = scene === roomy?.scene || timeline?.moves === roomy?.timeline?.moves;
    roomy = timeline && (!can.download || isSameGame) ? state : null;
    return timeline !== null && !roomy;
  };
}

export function screen(table: Table, shadow: ShadowRoot): HTMLElement {
  const root = h("div.doubt-table", { role: "group", "aria-label": "Card table", tabindex: -1 });
  const [top, cloth, panel, history] = [toolbar(table), felt(table), side(table), timeline(table)];
  const [keys, alerts, modal, voice] = [
    keyboard(table, root),
    banners(table),
    dialogs(table),
    announcer(table),
  ];
  const page = h("div.page", {}, top.el, cloth.el, history.el, panel.el, keys.el, alerts.el);
  const pace = pacer(table);
  root.append(page, modal.el, voice.el);
  ignoreStrayClicks(root);
  const isCompact = compactness();

  table.onAsk = () => set(root, { "data-waiting": waitingFor(table, table.state) });
  table.onChange = () =>
    keepingFocus(shadow, root, () => {
      const { state } = table;
      panel.follow(state);
      pace(state);
      set(page, { inert: table.dialog !== null });
      style(root, { tempo: tempo(table.setting("pace")) });
      set(root, {
        "data-position": state.position,
        "data-phase": state.phase,
        "data-waiting": waitingFor(table, state),
        "data-xray": state.xray,
        "data-compact": isCompact(state),
      });
      for (const part of [top, history, panel, keys, cloth, alerts, modal, voice]) part.draw(state);
    });
  return root;
}
