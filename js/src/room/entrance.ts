/** The way into a room: a server's front page, the form for a name, and asking for a seat. */

import { _ } from "../common/text";
import { languageMenu } from "../ui/controls";
import { button, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import { codeInAddress } from "./memory";
import { entrance, message, otherRooms } from "./messages";
import { openRoomForm } from "./open-room";
import type { Join, Refused } from "./protocol";
import type { Session } from "./session";

const LONGEST_CODE = 20;
const TYPED = { type: "text", required: true, spellcheck: "false", autocorrect: "off" };

/** What has been typed so far. It is kept here, since a form is built again for each language. */
const draft = { name: "", code: codeInAddress().slice(0, LONGEST_CODE) };

function textBox(field: keyof typeof draft, attributes: Record<string, string | number>) {
  const box = h("input", { ...TYPED, enterkeyhint: "go", value: draft[field], ...attributes });
  box.addEventListener("input", () => {
    draft[field] = box.value;
  });
  return box;
}

const codeBox = (): HTMLInputElement =>
  textBox("code", { autocomplete: "off", autocapitalize: "characters", maxlength: LONGEST_CODE });

function form(onSubmit: () => void, ...children: HTMLElement[]): HTMLElement {
  const el = h("form", {}, ...children);
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return el;
}

/** The first screen on a server with many rooms. */
export function frontPage(session: Session): Part<null> {
  const code = codeBox();
  const problem = h("p.problem", { role: "alert" });
  const next = h("button.button.primary", {}, _("Next"));
  const byCode = form(
    () => session.find(code.value),
    h("label", {}, _("Room code"), code),
    problem,
    next,
  );
  const friends = openRoomForm({
    label: _("Play with friends"),
    friends: true,
    needsKey: session.greeting?.needs_key ?? false,
    onOpened: (room) => session.enterOwn(room),
  });
  // The field for the key moves the link below into the button's place.
  friends.addEventListener("submit", () => session.guardPress());
  const el = entrance(
    h("h1", {}, _("I Doubt It")),
    byCode,
    h("p.or", { "aria-hidden": true }, _("or")),
    friends,
    h("p", {}, h("a", { href: "./board" }, _("Open a room"))),
    languageMenu(session.chooseLanguage),
  );
  el.classList.add("front");

  function draw(): void {
    next.disabled = session.pending !== null;
    write(problem, session.refused?.text ?? "");
  }
  return { el, draw };
}

export function joinForm(session: Session): Part<null> {
  const name = textBox("name", { autocomplete: "nickname" });
  const code = codeBox();
  const codeField = h("label", { hidden: codeInAddress() !== "" }, _("Room code"), code);
  const problem = h("p.problem", { role: "alert" });
  const submit = (type: Join["type"]): void =>
    session.join(type, codeField.hidden ? codeInAddress() : code.value, name.value);
  const join = h("button.button.primary", {}, _("Join"));
  const askSeat = button(_("It’s me: ask for my seat"), () => submit("ask_seat"));
  const nameField = h("label", {}, _("Your name"), name);
  const el = entrance(
    h("h1", {}, _("I Doubt It")),
    form(() => submit("join"), codeField, nameField, problem, join, askSeat),
    otherRooms(session),
    languageMenu(session.chooseLanguage),
  );
  let told: Refused | null = null;
  code.required = !codeField.hidden;
  name.addEventListener("input", () => set(askSeat, { hidden: true }));

  function draw(): void {
    const { welcome, refused, pending } = session;
    set(name, { maxlength: welcome?.max_name });
    for (const control of [join, askSeat]) control.disabled = pending !== null;
    // While a new try is on its way, nothing moves from under the finger.
    if (pending || (refused && refused === told)) return;
    told = refused;
    write(problem, refused?.text ?? "");
    askSeat.hidden = refused?.reason !== "taken";
    if (refused?.reason === "code") {
      codeField.hidden = false;
      code.focus();
    } else if (refused?.reason === "name") name.focus();
  }
  return { el, draw };
}

export function askingForSeat(session: Session): Part<null> {
  const text = session.welcome?.friends
    ? _("Waiting for whoever opened the table to give you the seat of {name}.", draft)
    : _("Waiting for the teacher to give you the seat of {name}.", draft);
  return message(
    text,
    h("p", {}, _("Tell them that you have asked, and keep this page open.")),
    button(_("Cancel"), () => session.startOver()),
  );
}
