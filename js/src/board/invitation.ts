/** How phones find the room: the QR code and the address, or the way out where none can. */

import { _ } from "../common/text";
import { field } from "../ui/controls";
import { button, type Child, h } from "../ui/dom";
import type { BoardContext } from "./context";
import type { Board, Invitation } from "./protocol";

/** The parts that an address may wrap between: "https://example.org", ":8765" and "/doubt". */
const ADDRESS_PARTS = /^\w+:\/\/[^/:]*|.[^/:]*/g;

/** The QR code, the address and the code, or a sentence on why nobody can join. */
export function invitation({ invitation, locked, closed }: Board): Child[] {
  const { qr, url, address, code } = invitation;
  if (closed) return [h("p.no-entry", {}, _("This room has closed."))];
  if (invitation.is_unreachable) return [h("p.no-entry", {}, invitation.reach)];
  if (locked) return [h("p.no-entry", {}, _("The room is locked."))];
  const parts = (address.match(ADDRESS_PARTS) ?? []).map((part) => h("span", {}, part));
  return [
    h("img", { src: qr, alt: _("QR code for {url}", { url }) }),
    h("p.address", { "--letters": address.length }, ...parts),
    h("p.room-code", {}, h("small", {}, _("Code")), " ", h("strong", {}, code)),
  ];
}

/** What `invitation` draws from, to tell when it must be drawn again. */
export const invitationKey = ({ invitation, locked, closed }: Board): unknown => [
  invitation.url,
  invitation.is_unreachable,
  locked,
  closed,
];

/** Takes the public address of a tunnel to a local room. An empty one goes back to none. */
export function tunnelForm(screen: BoardContext): HTMLElement {
  const typed = h("input", {
    type: "text",
    placeholder: "https://",
    spellcheck: "false",
    maxlength: 300,
    value: screen.board.invitation.public_url,
  });
  const use = h("button.button", {}, _("Use it"));
  const form = h("form.row.tunnel", {}, field(_("A tunnel’s address"), typed), use);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    screen.orderAndClose({ type: "configure", public_url: typed.value });
  });
  return form;
}

/** What to do about a room that no phone can reach. */
export function waysOut(screen: BoardContext, { advice, host }: Invitation): Child[] {
  const insist = (): unknown => screen.order({ type: "address", host });
  return [
    ...advice.map((tip) => h("p", {}, tip)),
    tunnelForm(screen),
    button(_("Show the QR code anyway"), insist, { class: "button quiet" }),
  ];
}
