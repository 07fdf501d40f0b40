/** Downloads a saved game to the user's disk, and opens one from it. */

import { _ } from "../../common/text";
import { h } from "../../ui/dom";
import type { Table } from "./table";

export async function download(table: Table): Promise<void> {
  const { file } = await table.act({ type: "download" });
  if (!file) return;
  const url = URL.createObjectURL(new Blob([file.text], { type: "application/json" }));
  const link = h("a", { href: url, download: file.name });
  // VS Code saves a file only if the click reaches the page's body.
  document.body.append(link);
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Hands the file to the kernel, which alone can read it. Returns what went wrong, if anything. */
export async function open(table: Table, file: File): Promise<string | undefined> {
  try {
    const buffers = file.size > table.menu.max_file_bytes ? [] : [await file.arrayBuffer()];
    const reply = await table.ask({ type: "open", size: file.size }, buffers);
    return reply.stale ? _("The game moved on meanwhile. Choose the file again.") : reply.error;
  } catch {
    return _("The browser could not read {file}.", { file: file.name });
  }
}
