/** A student's own results, with links that save them. */

import { _ } from "../common/text";
import type { SavedFile } from "../protocol";
import { button, type Child, fill, h, write } from "../ui/dom";
import type { Part } from "../ui/part";
import { otherRooms } from "./messages";
import type { TakeHome } from "./protocol";
import type { Session } from "./session";

const isPage = ({ name }: SavedFile): boolean => name.endsWith(".html");

const asFile = (file: SavedFile): File =>
  new File([file.text], file.name, { type: isPage(file) ? "text/html" : "text/csv" });

/** A real link, since iOS saves a file only from the tap itself. */
const saveLink = (file: SavedFile): HTMLElement =>
  h(
    isPage(file) ? "a.button.primary" : "a.button",
    { href: URL.createObjectURL(asFile(file)), download: file.name },
    isPage(file) ? _("Save this page") : _("Save my rows"),
  );

/** The share sheet, where there is one. A browser inside another app may have no downloads. */
function shareButton(saved: SavedFile[]): Child {
  const files = saved.map(asFile);
  // Closing the sheet counts as a failure.
  const share = (): unknown => navigator.share?.({ files }).catch(() => {});
  return navigator.canShare?.({ files }) && button(_("Share"), share);
}

export function takeHome(session: Session): Part<TakeHome> {
  const closed = h("p.muted", { role: "status" });
  const again = button(_("Is it open again?"), () => session.startOver());
  const results = h("div");
  const page = results.attachShadow({ mode: "open" });
  const saving = h("div.row");
  const content = h("div.results", { tabindex: 0 }, closed, again, results, otherRooms(session));
  const warning = h("p", {}, _("Save these: they go when you close this page."));

  function draw({ html, files }: TakeHome): void {
    write(closed, session.dismissed?.text ?? "");
    again.hidden = !session.dismissed;
    const isNew = fill(saving, files, () => [...files.map(saveLink), shareButton(files)]);
    if (isNew) page.innerHTML = html; // The room has escaped all that its users typed.
  }
  return { el: h("div.take-home", {}, content, h("div.saving", {}, warning, saving)), draw };
}
