// Bundles src/ into the files that the Python package ships.
//   --watch  rebuilds on every change
//   --check  writes nothing, and fails if a committed bundle is stale or too large
import { readFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const MAX_BYTES = 150_000;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const BUNDLES = {
  "table/static/table": "notebook/anywidget.ts",
  "room/static/phone": "room/phone.ts",
  "room/static/board": "board/main.ts",
};
const target = ["chrome111", "firefox121", "safari16.4"];

/** Imports a style sheet as minified text, which the table puts in its shadow root. */
const cssAsText = {
  name: "css-as-text",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const css = await esbuild.build({
        entryPoints: [path],
        bundle: true,
        minify: true,
        write: false,
        metafile: true,
        target,
      });
      const watchFiles = Object.keys(css.metafile.inputs);
      return { contents: css.outputFiles[0].text, loader: "text", watchFiles };
    });
  },
};

const options = {
  entryPoints: Object.entries(BUNDLES).map(([out, entry]) => ({ in: here(`src/${entry}`), out })),
  outdir: here("../doubt_widget"),
  bundle: true,
  minify: true,
  format: "esm",
  target,
  banner: { js: "// Built from js/src by `npm run build`. Do not edit." },
  plugins: [cssAsText],
};

function fail(message) {
  console.error(message);
  process.exit(1);
}

if (process.argv.includes("--watch")) {
  await (await esbuild.context({ ...options, logLevel: "info" })).watch();
} else {
  const { outputFiles } = await esbuild.build({ ...options, write: false });
  for (const { path, contents, text } of outputFiles) {
    const size = `${basename(path)}: ${contents.length} bytes`;
    if (contents.length >= MAX_BYTES) fail(`${size}, and the limit is ${MAX_BYTES}.`);
    if (process.argv.includes("--check")) {
      const committed = await readFile(path, "utf8").catch(() => "");
      if (committed.replaceAll("\r\n", "\n") !== text) {
        fail(`The committed ${basename(path)} is stale: run \`npm run build\` in js/.`);
      }
    } else await writeFile(path, contents);
    console.log(size);
  }
}
