/** The entry point of the service worker, which keeps the page's files so that it needs no network. */

import type { Sources } from "./frames";

/** The builder writes this at the top of the file. Any change to it makes a new service worker. */
declare const PAGE: Sources & {
  /** Files that never change under their names. */
  fixed: string[];
  /** The others, the index among them. */
  changing: string[];
};

/** TypeScript cannot have a service worker's types beside a page's. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const worker = self as unknown as {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

const RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"];
const LOCK = "pyodide-lock.json";
const address = (path: string): string => new URL(path, location.href).href;
const HOME = address("./");
const INDEX = address("index.html");
const PYODIDE = address(PAGE.pyodide);
const OURS = [...PAGE.fixed, ...PAGE.changing].map(address);
const openStore = (): Promise<Cache> => caches.open(`doubt-widget ${HOME}`);

async function keep(store: Cache, url: string): Promise<void> {
  if (!(await store.match(url))) await store.add(url);
}

/** A copy from the host itself. It is rebuilt, as a redirected one may not answer a navigation. */
async function latest(url: string): Promise<Response> {
  const response = await fetch(url, { cache: "reload" });
  if (!response.ok) throw new Error(`${url} gave ${response.status}.`);
  const body = await response.blob();
  // A host's own cache can lag behind. This install then fails, and the next visit tries again.
  if (url === INDEX && !(await body.text()).includes(PAGE.app)) throw new Error("An old index.");
  return new Response(body);
}

/** The index is stored last, so a download that breaks off leaves the old release whole. */
async function install(): Promise<void> {
  const store = await openStore();
  const fixed = [...PAGE.fixed.map(address), ...[...RUNTIME, LOCK].map((name) => PYODIDE + name)];
  await Promise.all(fixed.map((url) => keep(store, url)));
  const lock = await (await store.match(PYODIDE + LOCK))?.json();
  await keep(store, PYODIDE + lock.packages.numpy.file_name);
  for (const url of [...PAGE.changing.map(address).filter((url) => url !== INDEX), INDEX]) {
    await store.put(url, await latest(url));
  }
  await worker.skipWaiting();
}

/** Waits for the next visit, since a page that is open may yet ask for its own release's files. */
async function dropOldFiles(): Promise<void> {
  const store = await openStore();
  const index = await (await store.match(INDEX))?.text();
  const registration = (self as unknown as { registration: ServiceWorkerRegistration })
    .registration;
  if (registration.installing || !index?.includes(PAGE.app)) return;
  for (const { url } of await store.keys()) {
    if (!OURS.includes(url) && !url.startsWith(PYODIDE)) await store.delete(url);
  }
}

async function stored(url: string, request: Request): Promise<Response> {
  return (await (await openStore()).match(url, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const [path = ""] = event.request.url.split(/[?#]/);
  const url = path === HOME ? INDEX : path;
  if (event.request.method !== "GET") return;
  event.respondWith(stored(url, event.request));
  if (url === INDEX) event.waitUntil(dropOldFiles());
});
