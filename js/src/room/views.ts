/** A page of the room shows one view at a time. */

import { spoken } from "../common/text";
import type { Part } from "../ui/part";

/** A view's `signal` ends when another takes its place. */
type Build<Data> = (signal: AbortSignal) => Part<Data>;

/** Draws `data` in the place, in a new view only if the key or the language has changed. */
export function viewsIn(
  place: HTMLElement,
  signal?: AbortSignal,
): <Data>(key: string, build: Build<Data>, data: Data) => void {
  let shown: { key: string; view: Part<never>; life: AbortController } | null = null;
  signal?.addEventListener("abort", () => shown?.life.abort());
  return (name, build, data) => {
    const key = `${spoken().language} ${name}`;
    if (shown?.key !== key) {
      shown?.life.abort();
      const life = new AbortController();
      shown = { key, view: build(life.signal), life };
      place.replaceChildren(shown.view.el);
    }
    shown.view.draw(data as never);
  };
}
