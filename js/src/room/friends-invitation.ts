/** The ways to give a friend a table's link: the share sheet, a copy, and a QR code. */

import { _ } from "../common/text";
import { button, type Child, fill, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import type { FriendsLink } from "./protocol";

function ways({ url, code, qr }: FriendsLink): Child[] {
  const address = h("input", { type: "text", readonly: true, value: url, "aria-label": _("Link") });
  const copied = h("p.muted", { role: "status" });
  const picture = h(
    "figure",
    { hidden: true },
    h("img", { src: qr, alt: _("A QR code of the link") }),
    h("figcaption", {}, _("Room code"), " ", h("b", {}, code)),
  );

  async function copy(): Promise<void> {
    address.select();
    // Only an HTTPS page has `navigator.clipboard`.
    const isCopied = await navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    );
    const isDone = isCopied || document.execCommand("copy");
    write(copied, isDone ? _("The link is copied.") : _("Hold the link to copy it."));
  }

  // Closing the sheet counts as a failure.
  const share = (): unknown => navigator.share?.({ title: _("I Doubt It"), url }).catch(() => {});
  const showCode = button(
    _("QR code"),
    ({ detail }) => {
      if (detail > 1) return; // The second half of a double tap.
      picture.hidden = !picture.hidden;
      set(showCode, { "aria-expanded": !picture.hidden });
      picture.scrollIntoView({ block: "nearest" });
    },
    { "aria-expanded": false },
  );
  return [
    h("h2", {}, _("Invite friends")),
    address,
    h(
      "div.row",
      {},
      "share" in navigator && button(_("Share"), share),
      button(_("Copy"), copy),
      showCode,
    ),
    copied,
    picture,
  ];
}

export function invitation(): Part<FriendsLink | null> {
  const el = h("section.invitation");
  function draw(link: FriendsLink | null): void {
    el.hidden = !link;
    fill(el, link?.url, () => (link ? ways(link) : []));
  }
  return { el, draw };
}
