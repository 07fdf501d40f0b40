// Bundles src/ into the files that the Python package ships.
//   --watch  rebuilds on every change
//   --check  writes nothing, and fails if a committed bundle is stale or too large, or if it uses
//            something that the oldest browsers lack
import { readFile, writeFile } from "node:fs/promises";
import { basename, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import { esbuildTarget, FOR_COMPUTERS, FOR_PHONES } from "./browsers/oldest.mjs";
import { lintScripts } from "./browsers/scripts.mjs";
import { lintStyles } from "./browsers/styles.mjs";

/** A notebook holds its table's script as it is. A server sends the others compressed. */
const MAX_TABLE_BYTES = 150_000;
const MAX_GZIPPED_BYTES = 200_000;
const BUNDLES = [
  { entry: "notebook/anywidget.ts", out: "table/static/table.js", browsers: FOR_COMPUTERS },
  { entry: "board/main.ts", out: "room/static/board.js", browsers: FOR_COMPUTERS },
  { entry: "room/phone.ts", out: "room/static/phone.js", browsers: FOR_PHONES, fillsScreen: true },
  { entry: "page/main.ts", out: "page/static/page.js", browsers: FOR_PHONES, fillsScreen: true },
  { entry: "page/worker.ts", out: "page/static/worker.js", browsers: FOR_PHONES },
  { entry: "page/offline.ts", out: "page/static/offline.js", browsers: FOR_PHONES },
];

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const isChecking = process.argv.includes("--check");
const problems = [];

/** Rewrites `(width < 600px) or (height >= 440px)` in the syntax of the first media queries. */
const asMediaQuery = (sizes) =>
  sizes
    .replace(/(width|height) ?< ?(\d+)px/g, (_, side, size) => `max-${side}:${size - 0.02}px`)
    .replace(/(width|height) ?>=? ?/g, "min-$1:")
    .replace(/ ?\bor\b/g, ",");

/**
 * Rewrites a minified sheet to ask for the screen's size in place of its container's. iOS 15 has
 * no container queries, and a phone's only container is the table, which fills the screen.
 */
const sizedByScreen = (css) =>
  css
    .replace(/(:host\{[^}]*)container-type:[\w-]+;?/g, "$1")
    .replace(/@container([^{]*)/g, (_, sizes) => `@media${asMediaQuery(sizes)}`)
    .replace(/(\d)cqw/g, "$1vw")
    .replace(/(\d)cqh/g, "$1dvh");

/**
 * Rewrites `@container arena (…)`, which asks whether the arena is narrow. On a phone's side it
 * has half of the screen. A notebook's table has no height to ask for.
 */
const withArenaQueries = (css, fillsScreen) =>
  css.replace(
    /@container arena([^{]*)/g,
    `@container$1${fillsScreen ? " or (height < 440px)" : ""}`,
  );

/** An esbuild plugin that imports a style sheet as minified text, for a shadow root. */
const cssAsText = ({ out, browsers, fillsScreen }) => ({
  name: "css-as-text",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles, metafile } = await esbuild.build({
        entryPoints: [path],
        bundle: true,
        minify: true,
        write: false,
        metafile: true,
        target: esbuildTarget(browsers),
      });
      const text = withArenaQueries(outputFiles[0].text, fillsScreen);
      const css = fillsScreen ? sizedByScreen(text) : text;
      const name = `${relative(".", path)} in ${basename(out)}`;
      if (isChecking) problems.push(...lintStyles(name, css, browsers));
      return { contents: css, loader: "text", watchFiles: Object.keys(metafile.inputs) };
    });
  },
});

const optionsFor = (bundle) => ({
  entryPoints: [here(`src/${bundle.entry}`)],
  outfile: here(`../doubt_widget/${bundle.out}`),
  bundle: true,
  minify: true,
  format: "esm",
  target: esbuildTarget(bundle.browsers),
  banner: { js: "// Built from js/src by `npm run build`. Do not edit." },
  plugins: [cssAsText(bundle)],
});

async function buildOnce(bundle) {
  const { outputFiles } = await esbuild.build({ ...optionsFor(bundle), write: false });
  const [{ path, contents, text }] = outputFiles;
  const size = `${basename(path)}: ${contents.length} bytes`;
  console.log(size);
  if (basename(path) === "table.js" && contents.length >= MAX_TABLE_BYTES) {
    problems.push(`${size}, and the limit is ${MAX_TABLE_BYTES}.`);
  } else if (gzipSync(contents).length >= MAX_GZIPPED_BYTES) {
    problems.push(`${size}, and the limit is ${MAX_GZIPPED_BYTES} once gzipped.`);
  }
  if (!isChecking) return writeFile(path, contents);
  const committed = await readFile(path, "utf8").catch(() => "");
  if (committed.replaceAll("\r\n", "\n") !== text) {
    problems.push(`The committed ${basename(path)} is stale: run \`npm run build\` in js/.`);
  }
}

for (const bundle of BUNDLES) {
  if (process.argv.includes("--watch")) {
    await (await esbuild.context({ ...optionsFor(bundle), logLevel: "info" })).watch();
  } else await buildOnce(bundle);
}
// The bundles share most of their scripts, so all are held to the phones' browsers.
if (isChecking) problems.push(...lintScripts(here("tsconfig.json"), FOR_PHONES));
for (const problem of problems) console.error(problem);
if (problems.length) process.exitCode = 1;
