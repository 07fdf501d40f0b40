/** What a phone shows away from the table: joining, the lobby, and a farewell. */

import { laurels } from "../cards/pictures";
import { _ } from "../common/text";
import { languageMenu } from "../ui/controls";
import { button, type Child, fill, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import type { Join, Refused, Screen } from "./protocol";
import { winsText } from "./wins";

const entrance = (...children: Child[]): HTMLElement =>
  h("div.entrance.baize", {}, laurels(), ...children);

type Choose = (language: string) => void;

/** What has been typed so far. It is kept here, since the form is built again for each language. */
const draft = { name: "", code: new URLSearchParams(location.search).get("code") ?? "" };
const isCodeInLink = draft.code !== "";
const LONGEST_CODE = 20;

export interface Joining {
  maxName: number;
  refused: Refused | null;
  isWaiting: boolean;
}

export function joinForm(onJoin: (join: Join) => void, onLanguage: Choose): Part<Joining> {
  const typed = { type: "text", required: true, spellcheck: "false", autocorrect: "off" };
  const name = h("input", { ...typed, autocomplete: "nickname", enterkeyhint: "go" });
  const code = h("input", { ...typed, autocomplete: "off", autocapitalize: "characters" });
  const codeField = h("label", {}, _("Room code"), code);
  const problem = h("p.problem", { role: "alert" });
  const join = h("button.button.primary", {}, _("Join"));
  const form = h("form", {}, codeField, h("label", {}, _("Your name"), name), problem, join);
  let told: Refused | null = null;
  set(code, { maxlength: LONGEST_CODE, value: draft.code.slice(0, LONGEST_CODE) });
  set(name, { value: draft.name });
  codeField.hidden = isCodeInLink;
  form.addEventListener("input", () =>
    Object.assign(draft, { name: name.value, code: code.value }),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onJoin({ type: "join", code: code.value, name: name.value });
  });

  function draw({ maxName, refused, isWaiting }: Joining): void {
    set(name, { maxlength: maxName });
    join.disabled = isWaiting;
    write(problem, refused?.text ?? "");
    if (refused?.reason === "code") codeField.hidden = false;
    if (refused && refused !== told) (refused.reason === "code" ? code : name).focus();
    told = refused;
  }
  return { el: entrance(h("h1", {}, _("I Doubt It")), form, languageMenu(onLanguage)), draw };
}

export function lobby(onLanguage: Choose): Part<Screen> {
  const name = h("h1");
  const words = h("div.stack", { role: "status" });
  function draw({ note, alias, wins, ...screen }: Screen): void {
    write(name, screen.name);
    fill(words, [note, alias, wins], () => [
      h("p", {}, note),
      wins > 0 && h("p", {}, h("span.tag.warning", {}, winsText(wins))),
      alias && h("p", {}, alias),
    ]);
  }
  return { el: entrance(name, words, languageMenu(onLanguage)), draw };
}

/** A screen with one sentence, and perhaps one button. */
export function message(text: string, action?: [label: string, run: () => void]): Part<null> {
  const way = action && button(...action, { class: "button primary" });
  return { el: entrance(h("p", { role: "status" }, text), way), draw() {} };
}
