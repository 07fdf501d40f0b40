/** Works out what the middle of the board shows. */

import type { BoardContext } from "./context";
import type { Board } from "./protocol";

export type View = "closed" | "lobby" | "quiz" | "guess" | "slide" | "finish" | "table" | "round";

/** The view that the room's state calls for. */
export function roomView({ closed, quiz, showing, enlarged, round }: Board): View {
  if (closed) return showing?.kind === "slide" ? "slide" : "closed";
  if (quiz) return "quiz";
  if (showing) return showing.kind === "practice" ? "lobby" : showing.kind;
  if (enlarged) return "table";
  return round ? "round" : "lobby";
}

/** The view on this screen, where the teacher may be looking at the players instead. */
export const screenView = ({ board, showsPlayers }: BoardContext): View =>
  showsPlayers ? "lobby" : roomView(board);
