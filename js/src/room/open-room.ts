/** Opens a new room on a server that has many, asking once for the server's key if it has one. */

import type { NewRoom, OpenedRoom, Problem } from "../board/protocol";
import { _, spoken } from "../common/text";
import { h, write } from "../ui/dom";
import { recall, remember } from "./storage";

const ADDRESS = new URL("api/rooms", location.href);
/** With the path, since one host may serve several servers. */
const STORED_KEY = `doubt-room key ${ADDRESS.pathname}`;
const WRONG_KEY = 401;

interface Opening {
  /** The label of the button. */
  label: string;
  friends: boolean;
  /** `Greeting.needs_key` */
  needsKey: boolean;
  onOpened(room: OpenedRoom): void;
}

type Failure = Problem & { isWrongKey?: boolean };

async function request(wanted: NewRoom, key: string): Promise<OpenedRoom | Failure> {
  // No key has other letters than these, and fetch would refuse some of them in a header.
  const plain = key.replace(/[^ -~]/g, "?");
  try {
    const response = await fetch(ADDRESS, {
      method: "POST",
      redirect: "error",
      headers: { Authorization: `Bearer ${plain}`, "Accept-Language": spoken().language },
      body: JSON.stringify(wanted),
    });
    const answer = await response.json();
    return response.ok ? answer : { ...answer, isWrongKey: response.status === WRONG_KEY };
  } catch {
    return { error: _("The server did not answer. Try again.") };
  }
}

/**
 * A form whose one button opens a room. If a key is needed and none is remembered, the first
 * press asks for it. The browser remembers a key that has worked.
 */
export function openRoomForm({ label, friends, needsKey, onOpened }: Opening): HTMLFormElement {
  const key = h("input", { type: "password", autocomplete: "current-password" });
  const hint = h("p.muted", {}, _("Whoever runs this server has it. It is asked for only once."));
  const keyField = h("div.key", { hidden: true }, h("label", {}, _("Server key"), key), hint);
  const problem = h("p.problem", { role: "alert" });
  const open = h("button.button", {}, label);
  const form = h("form.open-room", {}, keyField, problem, open);

  function askForKey(): void {
    keyField.hidden = false;
    open.classList.add("primary");
    key.focus();
    key.select();
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const tried = needsKey ? key.value.trim() || recall("localStorage", STORED_KEY) : "";
    if (needsKey && !tried) return askForKey();
    open.disabled = true;
    const outcome = await request({ friends, language: spoken().language }, tried);
    if (!("error" in outcome)) {
      if (tried) remember("localStorage", STORED_KEY, tried);
      return onOpened(outcome); // The button stays disabled, so a second press opens no other.
    }
    open.disabled = false;
    write(problem, outcome.error);
    if (!outcome.isWrongKey) return;
    remember("localStorage", STORED_KEY, "");
    askForKey();
  });
  return form;
}
