/** What the browser remembers. Where it refuses to, a value lasts as long as the page. */

type Store = "localStorage" | "sessionStorage";

const inPage = new Map<string, string>();

export function recall(store: Store, key: string): string {
  try {
    return window[store].getItem(key) ?? inPage.get(key) ?? "";
  } catch {
    return inPage.get(key) ?? "";
  }
}

export function remember(store: Store, key: string, value: string): void {
  inPage.set(key, value);
  try {
    window[store].setItem(key, value);
  } catch {
    // Cookies are blocked, or the storage is full.
  }
}
