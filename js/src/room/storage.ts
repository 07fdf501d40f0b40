/** Reads and writes the browser's storage. If that is refused, a value lasts as the page does. */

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
