/** Shows one view at a time in a place on a room's page. */

import { spoken } from "../common/text";
import type { Part } from "../ui/part";

/** Builds a view. Its `signal` aborts when another takes its place. */
type Build<Data> = (signal: AbortSignal) => Part<Data>;

/** Returns a function that draws `data` in the place. A new key or language builds a new view. */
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
