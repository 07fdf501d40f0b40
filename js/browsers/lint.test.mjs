import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { FOR_COMPUTERS, FOR_PHONES } from "./oldest.mjs";
import { lintScripts } from "./scripts.mjs";
import { lintStyles } from "./styles.mjs";

/** Each line of a script, and the name in it that is too new, if there is one. */
const SCRIPT = [
  ["[1].toReversed();", "toReversed"],
  ["Object.groupBy([1], String);", "groupBy"],
  ["document.body.inert = true;", "inert"],
  ["const { ariaChecked } = document.body;", "ariaChecked"],
  ["requestIdleCallback(() => {});", "requestIdleCallback"],
  ["new OffscreenCanvas(1, 1);", "OffscreenCanvas"],
  ["navigator.wakeLock.request();", "wakeLock"],
  ["/(?<!a)b/.test('b');", "lookbehind_assertion"],
  ["navigator.wakeLock?.request();"],
  ["structuredClone([1].at(-1));"],
  ["({ toSorted: 1 }).toSorted;"],
];

const TOO_NEW_STYLES = [
  "a { color: color-mix(in srgb, red, blue) }",
  "a { --tint: oklch(50% 0.1 20) }",
  "a:has(b) { color: red }",
  "a { overflow: clip }",
  "a { height: 1lh }",
  "a { anchor-name: --b }",
  "a::before { content: 'x' / '' }",
  "@media (width < 9px) { a { color: red } }",
  "@media not (min-width: 9px) { a { color: red } }",
  "@starting-style { a { color: red } }",
];

test("a script is held to the oldest browsers", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "lint-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const tsconfig = join(folder, "tsconfig.json");
  writeFileSync(tsconfig, JSON.stringify({ compilerOptions: { lib: ["ESNext", "DOM"] } }));
  writeFileSync(join(folder, "sample.ts"), SCRIPT.map(([line]) => line).join("\n"));
  const named = lintScripts(tsconfig, FOR_PHONES).map((line) => line.match(/(\w+) is missing/)[1]);
  assert.deepEqual(named, SCRIPT.map(([, name]) => name).filter(Boolean));
});

test("a style is held to the oldest browsers, unless it asks first", () => {
  for (const css of TOO_NEW_STYLES) {
    assert.equal(lintStyles("sample", css, FOR_PHONES).length, 1, css);
    assert.deepEqual(lintStyles("sample", `@supports (a: b) { ${css} }`, FOR_PHONES), []);
  }
});

test("only a computer's browser must have container queries", () => {
  const css = "@container (width < 9px) { a { width: 1cqw } }";
  assert.equal(lintStyles("sample", css, FOR_PHONES).length, 2);
  assert.deepEqual(lintStyles("sample", css, FOR_COMPUTERS), []);
});
