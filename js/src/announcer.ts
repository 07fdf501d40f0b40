/** Tells screen readers of claims, verdicts and turns. */

import { h } from "./dom";
import type { Snapshot } from "./protocol";
import type { Part } from "./table";

const KEPT = 6;

function prompt({ turn, curtain, guess, hint, status, failure }: Snapshot): string {
  if (hint) return `Hint: ${hint.text} ${hint.reason}`;
  if (curtain) return curtain.text;
  return !failure && (turn || guess?.asking) ? status : "";
}

export function announcer(): Part {
  const el = h("div.spoken", { role: "log", "aria-live": "polite", "aria-label": "Announcements" });
  let last: Snapshot | null = null;

  function news(before: Snapshot, after: Snapshot): string[] {
    if (before.scene !== after.scene) return [after.result?.text ?? after.headline, prompt(after)];
    const heard = new Set(before.log.map(({ id }) => id));
    const lines = after.log.filter(({ id }) => !heard.has(id)).map(({ text }) => text);
    const repeated = !lines.length && prompt(before) === prompt(after);
    return repeated ? [] : [...lines.slice(-KEPT), prompt(after)];
  }

  function draw(state: Snapshot): void {
    const lines = last ? news(last, state).filter(Boolean) : [];
    if (last?.scene !== state.scene || last.xray !== state.xray) el.replaceChildren();
    last = state;
    el.append(...lines.map((line) => h("p", {}, line)));
    while (el.childElementCount > KEPT + 1) el.firstElementChild?.remove();
  }

  return { el, draw };
}
