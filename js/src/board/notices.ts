/** The banners that lie over any view of the board, and over its dialogs. */

import { _ } from "../common/text";
import { banner, dismiss } from "../ui/controls";
import { button, fill, h } from "../ui/dom";
import type { Part } from "../ui/part";
import { PRIMARY } from "./confirm";
import type { BoardContext } from "./context";
import type { Board, BoardIntent, NamedPlayer } from "./protocol";

/** More would cover the board. The rest come up as these are answered. */
const MOST_REQUESTS = 3;

/** A refusal, or something that was done and can be undone. The teacher can dismiss it. */
export interface News {
  text: string;
  undo?: BoardIntent;
}

export interface Notices {
  board: Board | null;
  /** Why the room cannot be reached. */
  trouble: string | null;
  news: News | null;
}

export function notices(screen: BoardContext, onDismiss: () => void): Part<Notices> {
  function request({ id: player, name }: NamedPlayer, isInUse: boolean): HTMLElement {
    const answer = (allowed: boolean) => (): unknown =>
      screen.order({ type: "answer_request", player, allowed });
    const text = isInUse
      ? _("Another phone asks for the seat of {name}, whose phone is still connected.", { name })
      : _("Another phone asks for the seat of {name}.", { name });
    const buttons = [button(_("Allow"), answer(true), PRIMARY), button(_("Refuse"), answer(false))];
    return banner(text, buttons);
  }
  function newsBanner({ text, undo }: News): HTMLElement {
    return banner(text, [undo && button(_("Undo"), () => screen.order(undo)), dismiss(onDismiss)]);
  }

  const el = h("div.notices", { role: "alert" });
  function draw({ board, trouble, news }: Notices): void {
    const lasting = [!board?.closed && trouble, board?.warning];
    const requests = board?.requests.slice(0, MOST_REQUESTS) ?? [];
    const inUse = requests.map(({ id }) =>
      Boolean(board?.players.find((player) => player.id === id)?.connected),
    );
    fill(el, [lasting, requests, inUse, news], () => [
      ...lasting.map((text) => text && banner(text)),
      ...requests.map((asked, index) => request(asked, Boolean(inUse[index]))),
      news && newsBanner(news),
    ]);
  }
  return { el, draw };
}
