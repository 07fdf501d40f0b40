/** Keeps what Python compiled for the next visit. doubt_widget/page/sitecustomize.py uses it. */

import type { Sources } from "./frames";

export const BYTECODE = "/bytecode";

/** Both folders are named for their contents, so bytecode never outlives its source. */
const keyOf = ({ app, pyodide }: Sources): string => `${app}?${encodeURIComponent(pyodide)}`;
const storeOf = ({ app }: Sources): Promise<Cache> =>
  caches.open(`doubt-widget bytecode ${new URL("..", app)}`);

/** Nothing, if there is none or storage is refused. Python then only starts more slowly. */
export async function recallBytecode(sources: Sources): Promise<Uint8Array | undefined> {
  try {
    const kept = await (await storeOf(sources)).match(keyOf(sources));
    return kept && new Uint8Array(await kept.arrayBuffer());
  } catch {
    return undefined;
  }
}

export async function keepBytecode(sources: Sources, bytes: BodyInit): Promise<void> {
  try {
    const store = await storeOf(sources);
    for (const old of await store.keys()) await store.delete(old);
    await store.put(keyOf(sources), new Response(bytes));
  } catch {
    // As above.
  }
}
