/** Downloads and starts Pyodide, in a worker. Left to itself it tells of no progress or failure. */

import { BYTECODE, recallBytecode } from "./bytecode";
import type { Problem, Sources } from "./frames";

interface Files {
  mkdir(path: string): void;
  writeFile(path: string, contents: string | Uint8Array): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
}

/** What the page uses of Pyodide. */
export interface Pyodide {
  FS: Files;
  unpackArchive(zip: ArrayBuffer, format: "zip", options: { extractDir: string }): void;
  loadPackage(name: string): Promise<unknown>;
  loadedPackages: Record<string, string>;
  pyimport<Module>(name: string): Module;
}

export class Failure extends Error {
  constructor(
    readonly problem: Problem,
    cause: unknown,
  ) {
    super(String(cause));
  }
}

/** About what the files below come to, unpacked. */
const EXPECTED_BYTES = 14e6;
const WASM = "pyodide.asm.wasm";
const CODE_FOLDER = "/code";

export async function download(url: string, onBytes = (_count: number) => {}): Promise<Blob> {
  try {
    const { ok, status, body } = await fetch(url);
    if (!ok || !body) throw new Error(`${url} gave ${status}.`);
    const reader = body.getReader();
    const parts = [] as BlobPart[];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      onBytes(part.value.length);
    }
    return new Blob(parts);
  } catch (error) {
    throw new Failure("download", error);
  }
}

/** Some hosts serve `.mjs` and `.wasm` under a type that browsers refuse, so we give the type. */
const addressOf = (file: Blob, type: string): string =>
  URL.createObjectURL(new Blob([file], { type }));

export const unpack = async (pyodide: Pyodide, zip: Blob): Promise<void> =>
  pyodide.unpackArchive(await zip.arrayBuffer(), "zip", { extractDir: CODE_FOLDER });

/** Has Pyodide take this WebAssembly for its own. The promise fails if the browser refuses it. */
function supply(wasm: Blob): Promise<never> {
  const [realFetch, { instantiateStreaming }] = [fetch, WebAssembly];
  const headers = { "content-type": "application/wasm" };
  self.fetch = async (url, options) =>
    String(url).endsWith(WASM) ? new Response(wasm, { headers }) : realFetch(url, options);
  return new Promise((_resolve, reject) => {
    WebAssembly.instantiateStreaming = (...given) =>
      instantiateStreaming(...given).catch((error) => {
        // A RangeError is a lack of memory.
        reject(new Failure(error instanceof RangeError ? "start" : "browser", error));
        throw error;
      });
  });
}

export async function startPython(
  sources: Sources,
  onProgress: (share: number) => void,
): Promise<Pyodide> {
  let bytes = 0;
  const get = (folder: string, name: string): Promise<Blob> =>
    download(folder + name, (count) => {
      bytes += count;
      onProgress(Math.min(bytes / EXPECTED_BYTES, 0.99));
    });
  const [wasm, library, runtime, loader, lock, ours, first, bytecode] = await Promise.all([
    get(sources.pyodide, WASM),
    get(sources.pyodide, "python_stdlib.zip"),
    get(sources.pyodide, "pyodide.asm.mjs"),
    get(sources.pyodide, "pyodide.mjs"),
    get(sources.pyodide, "pyodide-lock.json"),
    get(sources.app, "python.zip"),
    get(sources.app, "sitecustomize.txt"),
    recallBytecode(sources),
  ]);
  onProgress(1);
  const refused = supply(wasm);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    [loader, runtime].map((script) => import(addressOf(script, "text/javascript"))),
  ).catch((error) => Promise.reject(new Failure("browser", error)));
  const starting = loadPyodide({
    indexURL: sources.pyodide,
    packageBaseUrl: sources.pyodide,
    stdLibURL: addressOf(library, "application/zip"),
    lockFileContents: await lock.text(),
    createPyodideModule,
    env: { PYTHONPATH: CODE_FOLDER, DOUBT_WIDGET_HOME: "/data" },
    async fsInit(files: Files) {
      files.mkdir(CODE_FOLDER);
      files.writeFile(`${CODE_FOLDER}/sitecustomize.py`, await first.text());
      if (bytecode) files.writeFile(BYTECODE, bytecode);
    },
  });
  const pyodide: Pyodide = await Promise.race([starting, refused]);
  await unpack(pyodide, ours);
  return pyodide;
}
