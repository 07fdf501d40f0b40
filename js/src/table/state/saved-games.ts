/** Downloads a saved game or a record to the user's disk, and opens one from it. */

import { _ } from "../../common/text";
import type { OpenIntent, Reply, SavedFile } from "../../protocol";
import { h } from "../../ui/dom";
import type { Table } from "./table";

export function saveFile({ name, text }: SavedFile): void {
  const url = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const link = h("a", { href: url, download: name });
  // VS Code saves a file only if the click reaches the page's body.
  document.body.append(link);
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export async function download(table: Table): Promise<void> {
  const { file } = await table.act({ type: "download" });
  if (file) saveFile(file);
}

/** Hands the file to Python, which alone can read it. */
export async function sendFile(
  table: Table,
  type: OpenIntent["type"],
  file: File,
): Promise<Partial<Reply>> {
  try {
    const buffers = file.size > table.menu.max_file_bytes ? [] : [await file.arrayBuffer()];
    const reply = await table.ask({ type, size: file.size }, buffers);
    return reply.stale
      ? { error: _("The game moved on meanwhile. Choose the file again.") }
      : reply;
  } catch {
    return { error: _("The browser could not read {file}.", { file: file.name }) };
  }
}
