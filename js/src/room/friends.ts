/** A table of friends between its games: the score, the invitation, the rules and the deal. */

import { _ } from "../common/text";
import { closeButton, languageMenu } from "../ui/controls";
import { button, type Child, fill, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import { invitation } from "./friends-invitation";
import { setUp, warningBox } from "./friends-set-up";
import { practiceButton } from "./lobby";
import type { Friend, FriendsOrder, FriendsPanel, Screen } from "./protocol";
import type { Session } from "./session";

/** Asks whether an order that cannot be undone is meant, before it is given. */
type Confirm = (question: string, label: string, order: FriendsOrder) => void;

export const requestText = ({ name }: Friend): string =>
  _("Another phone asks for the seat of {name}.", { name });

export function requestButtons(session: Session, { id }: Friend): Child[] {
  const answer = (allowed: boolean) => () =>
    session.order({ type: "answer_request", player: id, allowed });
  return [button(_("Allow"), answer(true)), closeButton(_("Refuse"), answer(false))];
}

/** The opener's button deals. Anyone else's asks for a rematch. */
export function dealButton(session: Session): Part<FriendsPanel> {
  let games = 0;
  const el = button(null, () => session.order({ type: "deal", games }), {
    class: "button primary",
  });
  function draw(panel: FriendsPanel): void {
    const { is_opener, is_playing, friends, problem } = panel;
    games = panel.games;
    const here = friends.filter((friend) => friend.connected);
    const ready = here.filter((friend) => friend.ready);
    const tally = { ready: ready.length, here: here.length };
    let label = ready.length ? _("Rematch ({ready} of {here} ready)", tally) : _("Rematch");
    if (!games) label = _("Deal");
    write(el, label);
    set(el, {
      hidden: is_playing || !(is_opener || games),
      disabled: problem !== null,
      "data-asked": ready.some((friend) => friend.is_you),
    });
  }
  return { el, draw };
}

function friendRow(friend: Friend, panel: FriendsPanel, confirm: Confirm): HTMLElement {
  const { id, name, is_you, connected, ready, wins, games } = friend;
  const label = _("Remove {name}", { name });
  const remove = (): void =>
    confirm(_("Remove {name} from the table?", { name }), _("Remove"), {
      type: "remove",
      player: id,
    });
  return h(
    "li",
    { "data-away": !connected, "data-you": is_you },
    h("bdi.one-line", {}, name),
    !connected && h("span.tag.note", {}, _("away")),
    connected && ready && !panel.is_playing && h("span.tag.truth", {}, _("ready")),
    h("span.wins", {}, panel.games > 0 && _("won {wins} of {games}", { wins, games })),
    panel.is_opener && (is_you ? h("span.no-button") : closeButton(label, remove)),
  );
}

/** What a friend is waiting for, if they cannot deal. */
function waitText(
  { note }: Screen,
  { problem, is_opener, is_playing, games, friends }: FriendsPanel,
) {
  if (is_playing) return note;
  const name = friends.find((friend) => friend.is_opener)?.name;
  const waiting = name && !is_opener && !games ? _("Waiting for {name} to deal.", { name }) : "";
  return problem ?? (waiting || note);
}

export function friendsPanel(session: Session): Part<Screen> {
  const requests = h("div.stack", { role: "status" });
  const list = h("ul.standings", { "aria-label": _("Score") });
  const invite = invitation();
  const game = h("section.game");
  const others = h("div.extras");
  const overview = h("div.scrolled", { tabindex: 0 }, requests, list, invite.el, game, others);
  const waiting = h("p", { role: "status" });
  const deal = dealButton(session);
  const foot = h("div.last", {}, waiting, deal.el);
  /** Takes the whole panel: the set-up, or a question. */
  const instead = h("div.instead", { hidden: true });
  const el = h("div.friends", {}, overview, foot, instead);
  let editor: Part<FriendsPanel> | null = null;

  function showInstead(content: HTMLElement | null): void {
    session.guardPress();
    instead.replaceChildren(content ?? "");
    instead.hidden = !content;
    overview.hidden = !instead.hidden;
    foot.hidden = !instead.hidden;
    if (!content) editor = null;
    (content?.querySelector("button") ?? overview).focus({ preventScroll: true });
  }

  const confirm: Confirm = (question, label, order) => {
    const agree = (): void => {
      showInstead(null);
      session.order(order);
    };
    const cancel = button(_("Cancel"), () => showInstead(null));
    const yes = button(label, agree, { class: "button danger" });
    showInstead(h("div.question", {}, h("p", {}, question), h("div.row", {}, cancel, yes)));
  };

  function edit(): void {
    const panel = session.screen?.friends;
    if (!panel?.menu) return;
    editor = setUp(session, panel.choices, panel.menu, () => showInstead(null));
    editor.draw(panel);
    showInstead(editor.el);
  }

  function rules(panel: FriendsPanel): Child[] {
    const { title, note, menu, warning, choices } = panel;
    const mend = (key: string): unknown =>
      session.order({
        type: "set_up",
        choices: { ...choices, house_rules: [...choices.house_rules, key] },
      });
    return [
      h("div.row", {}, h("h2", {}, title), menu && button(_("Set up"), edit)),
      h("p", {}, note),
      h("p", {}, panel.deal),
      menu && warning && warningBox(warning, mend),
    ];
  }

  function otherButtons({ practice }: Screen, { is_opener, is_playing }: FriendsPanel): Child[] {
    const stop = (): void =>
      confirm(_("Stop this game before its end?"), _("Stop the game"), { type: "stop" });
    const close = (): void =>
      confirm(_("Close the table for everyone, for good?"), _("Close the table"), {
        type: "close",
      });
    return [
      practice && practiceButton(session, "guide", _("Learn by playing")),
      is_opener && is_playing && button(_("Stop the game"), stop),
      is_opener && button(_("Close the table"), close),
      languageMenu(session.chooseLanguage),
    ];
  }

  function draw(screen: Screen): void {
    const panel = screen.friends;
    if (!panel) return;
    const { friends, is_playing, games } = panel;
    const askers = friends.filter((friend) => friend.asks_for_seat);
    fill(requests, askers.map(requestText), () =>
      askers.map((friend) =>
        h("div.banner", {}, h("div", {}, requestText(friend)), ...requestButtons(session, friend)),
      ),
    );
    fill(list, [friends, is_playing, games], () =>
      friends.map((friend) => friendRow(friend, panel, confirm)),
    );
    invite.draw(panel.link);
    fill(game, [panel.choices, panel.note, panel.deal, panel.warning, panel.menu !== null], () =>
      rules(panel),
    );
    fill(others, [screen.practice !== null, is_playing], () => otherButtons(screen, panel));
    write(waiting, waitText(screen, panel));
    deal.draw(panel);
    if (editor && !panel.menu) showInstead(null);
    editor?.draw(panel);
  }
  return { el, draw };
}

export function friendsLobby(session: Session): Part<Screen> {
  const { el, draw } = friendsPanel(session);
  return { el: h("div.friends-lobby.baize", {}, h("h1", {}, _("Play with friends")), el), draw };
}
