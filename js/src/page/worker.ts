/** The entry point of the Web Worker, which runs the table's Python off the page's own thread. */

import { BYTECODE, keepBytecode } from "./bytecode";
import type { FromWorker, Request, Sources, ToWorker, Visit } from "./frames";
import { download, Failure, type Pyodide, startPython, unpack } from "./python";

/** doubt_widget/page/session.py */
interface Session {
  needs_extras(request?: string): boolean;
  go_without_extras(request?: string): void;
  receive(request: string, file?: Uint8Array): void;
  update(): string;
}

const tell = (frame: FromWorker): void => postMessage(frame);

class Table {
  private readonly session: Session;
  private hasExtras = false;

  constructor(
    private readonly pyodide: Pyodide,
    private readonly sources: Sources,
    visit: Visit,
  ) {
    const adapter = pyodide.pyimport<{ Session(visit: string): Session }>(
      "doubt_widget.page.session",
    );
    this.session = adapter.Session(JSON.stringify(visit));
  }

  async receive(request: Request, file?: ArrayBuffer): Promise<void> {
    const text = JSON.stringify(request);
    if (await this.lacksExtras(text)) this.session.go_without_extras(text);
    else this.session.receive(text, file && new Uint8Array(file));
    await this.update();
  }

  async update(): Promise<void> {
    if (await this.lacksExtras()) this.session.go_without_extras();
    tell({ kind: "update", update: JSON.parse(this.session.update()) });
    if (this.pyodide.pyimport<{ save(): boolean }>("sitecustomize").save()) {
      keepBytecode(this.sources, this.pyodide.FS.readFile(BYTECODE));
    }
  }

  /** Fetches NumPy and the weights when they are first needed, and says whether that failed. */
  private async lacksExtras(request?: string): Promise<boolean> {
    if (this.hasExtras || !this.session.needs_extras(request)) return false;
    tell({ kind: "fetching", isFetching: true });
    const ours = download(`${this.sources.app}extras.zip`).catch(() => null);
    await this.pyodide.loadPackage("numpy").catch(() => null);
    const zip = await ours;
    if (zip && this.pyodide.loadedPackages.numpy) {
      await unpack(this.pyodide, zip);
      this.pyodide.pyimport<{ invalidate_caches(): void }>("importlib").invalidate_caches();
      this.pyodide.pyimport("numpy");
      this.hasExtras = true;
    }
    tell({ kind: "fetching", isFetching: false });
    return !this.hasExtras;
  }
}

let table: Table;
/** Requests are answered in order, though one may wait for a download. */
let queue = Promise.resolve();

async function carryOut(frame: ToWorker): Promise<void> {
  if (frame.kind === "request") return table.receive(frame.request, frame.file);
  const pyodide = await startPython(frame.sources, (share) => tell({ kind: "progress", share }));
  table = new Table(pyodide, frame.sources, frame.visit);
  await table.update();
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  queue = queue
    .then(() => carryOut(data))
    .catch((error) => {
      const problem = error instanceof Failure ? error.problem : "start";
      tell({ kind: "failed", problem, detail: String(error) });
    });
});
