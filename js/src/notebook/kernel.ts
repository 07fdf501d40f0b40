/** Notices a kernel that has ended or is silent, and words what to do about it. */

import { _ } from "../common/text";
import type { Host } from "../table/state/host";

/** What Jupyter's widget manager shows of its kernel. Other hosts show none. */
export interface Kernel {
  status?: string;
  statusChanged?: Record<"connect" | "disconnect", (listener: () => void) => void>;
}

const ENDED = ["restarting", "autorestarting", "dead"];

function ended(isSaved: boolean): string {
  return isSaved
    ? _(
        "The kernel was restarted or shut down, so this table has stopped. Your game is saved: run the table’s cell again, and press Resume.",
      )
    : _(
        "The kernel was restarted or shut down, so this table has stopped. Run its cell again for a new game.",
      );
}

function silent(isSaved: boolean): string {
  return isSaved
    ? _(
        "The kernel is not answering. If a cell is running, the game goes on when it ends. If the kernel was restarted, run the table’s cell again, and press Resume.",
      )
    : _(
        "The kernel is not answering. If a cell is running, the game goes on when it ends. If the kernel was restarted, run the table’s cell again.",
      );
}

export function whenKernelEnds(
  kernel: Kernel | null | undefined,
  signal: AbortSignal,
  onEnd: () => void,
): void {
  const check = (): void => {
    if (ENDED.includes(kernel?.status ?? "")) onEnd();
  };
  kernel?.statusChanged?.connect(check);
  signal.addEventListener("abort", () => kernel?.statusChanged?.disconnect(check));
}

/** Returns a host's `trouble` function, which follows this kernel. */
export function watchKernel(
  kernel: Kernel | null | undefined,
  signal: AbortSignal,
  onEnd: () => void,
): Host["trouble"] {
  let hasEnded = false;
  whenKernelEnds(kernel, signal, () => {
    hasEnded = true;
    onEnd();
  });
  return ({ autosaved, finished }, isSilent) => {
    const isSaved = autosaved && !finished;
    if (hasEnded) return { text: ended(isSaved), canRetry: false };
    return isSilent ? { text: silent(isSaved), canRetry: true } : null;
  };
}
