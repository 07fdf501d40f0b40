/**
 * Finds the built-in names in TypeScript files that an old browser lacks. esbuild rewrites new
 * syntax, but not new names. One that is followed by `?.` is optional, and so allowed.
 */

import { relative } from "node:path";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { complaints, lacking, mdn } from "./oldest.mjs";

/** These are missing from some browsers, and read only to learn whether they are there. */
const HARMLESS = ["fullscreenEnabled", "fullscreenElement"];
/** The buttons that call these are hidden unless `fullscreenEnabled` is true. */
const GUARDED = ["requestFullscreen", "exitFullscreen"];

const REGEX_FEATURES = {
  lookbehind_assertion: /\(\?<[=!]/,
  modifier: /\(\?[ims-]+:/,
};

/** Where MDN lists the members of TypeScript's mixins and global functions. */
const COMMON_OWNERS = ["Element", "HTMLElement", "Document", "Navigator", "Window"];

function descendants(node, found = []) {
  node.forEachChild((child) => {
    found.push(child);
    descendants(child, found);
  });
  return found;
}

/** MDN's entry for an interface of TypeScript's library, such as `ReadonlyArray`. */
function entryOf(owner) {
  const name = owner.replace(/^Readonly|Constructor$/, "").replace("IteratorObject", "Iterator");
  return mdn.javascript.builtins[name] ?? mdn.api[name];
}

/** MDN's entry for a symbol of TypeScript's library, or undefined for one of ours. */
function featureOf(symbol, browsers) {
  if (!symbol?.declarations.some(({ path }) => /\blib\.[\w.]+\.d\.ts$/.test(path))) return;
  const { name } = symbol;
  const owner = symbol.getParent()?.name;
  if (!owner) return entryOf(name) ?? mdn.api[name] ?? mdn.api.Window[name];
  const entry = entryOf(owner);
  // A member of a missing interface can only be reached by a name that is itself checked.
  if (lacking(entry, browsers).length) return;
  const entries = entry ? [entry] : COMMON_OWNERS.map(entryOf);
  return entries.map((each) => each[name] ?? each[`${name}_static`]).find(Boolean);
}

/** Whether a name is followed by `?.`, as `vibrate` is in `navigator.vibrate?.(60)`. */
function isOptional({ parent }) {
  const user = parent.parent;
  return Boolean(user?.questionDotToken) && user.expression === parent;
}

function usesIn(file, checker, browsers) {
  const where = (node) => {
    const line = file.text.slice(0, node.end).split("\n").length;
    return `${relative(".", file.fileName)}:${line}`;
  };
  const symbolOf = (name) => {
    const { parent } = name;
    if (parent.parent?.kind !== SyntaxKind.ObjectBindingPattern) return null;
    return checker.getPropertyOfType(checker.getTypeAtLocation(parent.parent), name.text);
  };
  const nodes = descendants(file);
  const names = nodes
    .filter(({ kind }) => kind === SyntaxKind.Identifier)
    .filter((name) => name.parent.kind !== SyntaxKind.TypeReference && !isOptional(name))
    .filter(({ text }) => ![...HARMLESS, ...GUARDED].includes(text));
  const symbols = checker.getSymbolAtLocation(names);
  const named = names.map((name, index) => [
    where(name),
    name.text,
    featureOf(symbolOf(name) ?? symbols[index], browsers),
  ]);
  const inPatterns = nodes
    .filter(({ kind }) => kind === SyntaxKind.RegularExpressionLiteral)
    .flatMap((literal) =>
      Object.entries(REGEX_FEATURES)
        .filter(([, sign]) => sign.test(literal.text))
        .map(([name]) => [where(literal), name, mdn.javascript.regular_expressions[name]]),
    );
  return [...named, ...inPatterns];
}

/** A sentence for each name that the browsers lack, in the files that a tsconfig.json lists. */
export function lintScripts(tsconfig, browsers) {
  const api = new API();
  try {
    const [{ program, checker, parsedCommandLine }] = api
      .createSnapshot({ openProjects: [tsconfig] })
      .getProjects();
    const files = parsedCommandLine.fileNames.map((name) => program.getSourceFile(name));
    const uses = files.flatMap((file) => usesIn(file, checker, browsers));
    return complaints(uses, browsers);
  } finally {
    api.close();
  }
}
