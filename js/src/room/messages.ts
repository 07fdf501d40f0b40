/** The screens that only tell a player something, with the way on from there. */

import { laurels } from "../cards/pictures";
import { _ } from "../common/text";
import { button, type Child, h } from "../ui/dom";
import type { Part } from "../ui/part";
import type { Dismissed } from "./protocol";
import type { Session } from "./session";

export const entrance = (...children: Child[]): HTMLElement =>
  h("div.entrance.baize", {}, laurels(), ...children);

export const mainButton = (label: string, onClick: () => void): HTMLButtonElement =>
  button(label, onClick, { class: "button primary" });

/** A link to the front page, on a server that has one. */
export const otherRooms = ({ greeting }: Session): Child =>
  greeting?.has_many_rooms && h("p", {}, h("a", { href: "./" }, _("Go to the front page")));

export const message = (text: string, ...more: Child[]): Part<null> => ({
  el: entrance(h("p.lead", { role: "status" }, text), ...more),
  draw() {},
});

export function farewell(session: Session, { reason, text }: Dismissed): Part<null> {
  const again = (): void => session.startOver();
  const rename = (): void => session.startOver({ wantsNewName: true });
  const ways = {
    replaced: [mainButton(_("Play here"), again)],
    freed: [mainButton(_("Join again"), again)],
    removed: [mainButton(_("Join under another name"), rename)],
    closed: [button(_("Try again"), again)],
  };
  return message(text, ...ways[reason], otherRooms(session));
}

export const shutOut = (session: Session): Part<null> =>
  message(
    session.refused?.text ?? "",
    mainButton(_("Try again"), () => session.startOver()),
    otherRooms(session),
  );

/** What to try when the socket keeps failing. `isBlocked` says that plain requests get through. */
export function noConnection(isBlocked: boolean): Part<null> {
  const advice = isBlocked
    ? [
        _("On an iPhone, turn off Private Relay in Settings, under your name and then iCloud."),
        _("Turn off any VPN."),
        _("Open this page in another browser, or on another network."),
      ]
    : [
        _("Check that you are still on the same Wi-Fi, or online."),
        _("Ask whether the room is still open."),
      ];
  return message(
    isBlocked
      ? _("This page loads, but something blocks its connection to the game.")
      : _("The room does not answer."),
    h("ul.to-try.card-note", {}, ...advice.map((line) => h("li", {}, line))),
    h("p", {}, _("This page keeps trying by itself.")),
  );
}
