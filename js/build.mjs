// Bundles src/ into the one file that the Python package ships.
//   --watch  rebuilds on every change
//   --check  writes nothing, and fails if the committed bundle is stale or too large
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const MAX_BYTES = 150_000;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const outfile = here("../doubt_widget/table/static/table.js");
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
  entryPoints: [here("src/notebook/anywidget.ts")],
  outfile,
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
  const [bundle] = (await esbuild.build({ ...options, write: false })).outputFiles;
  const bytes = bundle.contents.length;
  if (bytes >= MAX_BYTES) fail(`The bundle has ${bytes} bytes; the limit is ${MAX_BYTES}.`);
  if (process.argv.includes("--check")) {
    const committed = await readFile(outfile, "utf8").catch(() => "");
    if (committed.replaceAll("\r\n", "\n") !== bundle.text) {
      fail("The committed bundle is stale: run `npm run build` in js/.");
    }
  } else {
    await mkdir(dirname(outfile), { recursive: true });
    await writeFile(outfile, bundle.contents);
  }
  console.log(`table.js: ${bytes} bytes`);
}
