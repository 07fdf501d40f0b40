/** A player's table, with all that a phone puts around it. */

import { Alarm } from "../common/alarm";
import { _, N_ } from "../common/text";
import type { Snapshot } from "../protocol";
import css from "../styles/room/seat.css";
import { help } from "../table/dialogs/help";
import type { Message } from "../table/state/host";
import type { Table } from "../table/state/table";
import { languageMenu } from "../ui/controls";
import { button, type Child, fill, h, set } from "../ui/dom";
import { watchVisibility } from "../ui/focus";
import type { Part } from "../ui/part";
import { decisionClock } from "./clocks";
import { dealButton, friendsPanel } from "./friends";
import { practiceButton } from "./lobby";
import { notes } from "./notes";
import { type Served, ServedTable } from "./served-table";
import type { Seated, Session } from "./session";
import { actorName, toggleDialog, turnBar, withShortName } from "./turn-bar";

const REFUSAL_MS = 4000;
/** The delay of each seek, which keeps a drag on the timeline under the room's limit on frames. */
const SEEK_MS = 60;

/** The claim, for when a panel or a dialog lies over the felt. */
function claimLine(): Part {
  const el = h("p.claim-line");
  function draw(state: Snapshot): void {
    const { claim, seats, headline } = state;
    const name = claim ? seats[claim.seat]?.name : actorName(state);
    fill(el, headline, () => [h("span", {}, ...withShortName(headline, name))]);
    set(el, { "data-open": Boolean(claim?.open) });
  }
  return { el, draw };
}

/** The buttons under a finished game. */
function whatNext(session: Session, table: Table, screen: () => Seated): Part {
  const el = h("div.what-next");
  const deal = dealButton(session);

  function buttons({ table: { number }, friends, practice }: Seated): Child[] {
    if (number === null) return [practiceButton(session, "game", _("Play again"), "primary")];
    if (friends) return [button(_("Score"), () => toggleDialog(table, "options")), deal.el];
    return [practice && practiceButton(session, "game", _("Practise while you wait"))];
  }

  function draw({ finished, guide, out }: Snapshot): void {
    const now = screen();
    const isDone = !guide && (finished || (out && now.table.number === null));
    fill(el, [isDone, now.practice !== null], () => (isDone ? buttons(now) : []));
    if (now.friends) deal.draw(now.friends);
  }
  return { el, draw };
}

function rulesAndLanguage(session: Session, table: Table): Part {
  const { el, draw } = help(table);
  set(el, { class: "help", tabindex: null });
  const language = languageMenu(session.chooseLanguage);
  return { el: h("div.content.stack", { tabindex: 0 }, el, language), draw };
}

function friendsDialog(session: Session, screen: () => Seated): Part {
  const { el, draw } = friendsPanel(session);
  return { el, draw: () => draw(screen()) };
}

/** Keeps the arena's place in CSS variables of the root. Panels and dialogs stay within it. */
function followArena(root: HTMLElement, signal: AbortSignal): void {
  const arena = root.querySelector(".arena") as HTMLElement;
  const observer = new ResizeObserver(() => {
    const { right, bottom } = arena.getBoundingClientRect();
    set(root, { "--arena-right": `${right}px`, "--arena-bottom": `${bottom}px` });
  });
  observer.observe(arena);
  signal.addEventListener("abort", () => observer.disconnect());
}

function traits({ table: { settings, state, number }, paused }: Seated): Served {
  return { ...settings, paused: paused && number !== null, state };
}

export function seat(session: Session, first: Seated, signal: AbortSignal): Part<Seated> {
  let latest = first;
  const screen = (): Seated => latest;
  const clock = decisionClock(signal);
  const news = notes(session, first, signal);

  function send(message: Message): void {
    const frame = { type: "table", key: first.table.key, message } as const;
    if (message.type === "seek") setTimeout(() => session.send(frame), SEEK_MS);
    // The last guided move leads to another table, whose own guard knows nothing of the press.
    else if (message.type === "guide") session.act(frame);
    else session.send(frame);
    if (!session.isSeated) served.table.requests.abandon();
  }

  function surround(table: Table): Part {
    const bar = turnBar(session, table, clock.el, screen);
    const claim = claimLine();
    const next = whatNext(session, table, screen);
    const el = h("div.around", {}, bar.el, news.el, claim.el, next.el);
    const fading = new Alarm(signal);
    function draw(state: Snapshot): void {
      for (const part of [bar, claim, next]) part.draw(state);
      set(el, {
        "data-practice": first.table.number === null,
        "data-finished": state.finished && !state.guide,
        "data-panel-open": table.isPanelOpen,
        "data-dialog-open": table.dialog !== null,
        "data-tab": table.tab,
      });
      // The game does not wait for a refusal to be dismissed.
      if (!fading.rekey(table.refusal) || !table.refusal) return;
      fading.after(REFUSAL_MS, () => table.update({ refusal: null }));
    }
    return { el, draw };
  }

  const served = new ServedTable(traits(first), send, signal, surround, {
    help: [N_("How to play"), (table) => rulesAndLanguage(session, table)],
    options: [N_("Friends"), () => friendsDialog(session, screen)],
  });
  const shadow = served.el.shadowRoot as ShadowRoot;
  shadow.append(h("style", {}, css));
  followArena(shadow.querySelector(".doubt-table") as HTMLElement, signal);
  const coach = shadow.querySelector('[aria-labelledby="tab-coach"]');
  if (coach) watchVisibility(coach, signal, session.seeCoach);
  session.onReply = (reply) => (reply ? served.reply(reply) : served.table.requests.abandon());
  clock.draw(first.table.state.seconds_left);

  function draw(now: Seated): void {
    const isNew = now.table !== latest.table;
    latest = now;
    news.draw(now);
    if (!isNew) return;
    clock.draw(now.table.state.seconds_left);
    served.show(traits(now));
  }
  return { el: served.el, draw };
}
