// Turns each file in pages/ into one in dist/, with all that it loads in dist/assets/.
//
// A page or a script names what it needs as `asset:PATH`, which becomes `assets/NAME-HASH.EXT`.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { build } from "esbuild";

const ROOT = import.meta.dirname;
const DIST = join(ROOT, "dist");
/** What esbuild makes of each kind of source. Any other file is copied. */
const BUNDLED = { ".ts": ".js", ".tsx": ".js", ".css": ".css" };
const PACKERS = { ".gz": (bytes) => gzipSync(bytes, { level: 9 }), ".br": brotliCompressSync };

/** The URL of each asset, by the path of its source. */
const assets = new Map();
const emitted = new Set([".gitignore", "assets"]);

const assetUrls = {
  name: "asset-urls",
  setup(bundler) {
    bundler.onResolve({ filter: /^asset:/ }, ({ path }) => ({ path, namespace: "asset" }));
    bundler.onLoad({ filter: /^/, namespace: "asset" }, async ({ path }) => ({
      contents: await assetUrl(path.slice("asset:".length)),
      loader: "text",
    }));
  },
};

async function bundle(path) {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [path],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome100", "firefox105", "safari16"],
    loader: { ".glsl": "text", ".vert": "text", ".frag": "text" },
    plugins: [assetUrls],
  });
  return outputFiles[0].contents;
}

async function makeAsset(path) {
  const { name, ext } = parse(path);
  const bytes = ext in BUNDLED ? await bundle(path) : readFileSync(join(ROOT, path));
  const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 12);
  const url = `assets/${name}-${hash}${BUNDLED[ext] ?? ext}`;
  emit(url, bytes);
  return url;
}

function assetUrl(path) {
  if (!assets.has(path)) assets.set(path, makeAsset(path));
  return assets.get(path);
}

/** Leaves an unchanged file alone, since touching one has the server built again. */
function emit(name, bytes) {
  const path = join(DIST, name);
  const isSame = existsSync(path) && readFileSync(path).equals(bytes);
  for (const [suffix, pack] of Object.entries(PACKERS)) {
    if (!isSame || !existsSync(path + suffix)) writeFileSync(path + suffix, pack(bytes));
    emitted.add(name + suffix);
  }
  if (!isSame) writeFileSync(path, bytes);
  emitted.add(name);
}

mkdirSync(join(DIST, "assets"), { recursive: true });
for (const page of readdirSync(join(ROOT, "pages"))) {
  let html = readFileSync(join(ROOT, "pages", page), "utf8");
  for (const [quoted, path] of html.matchAll(/"asset:([^"]+)"/g)) {
    html = html.replace(quoted, `"${await assetUrl(path)}"`);
  }
  emit(page, Buffer.from(html));
}
for (const name of readdirSync(DIST, { recursive: true })) {
  if (!emitted.has(name)) rmSync(join(DIST, name));
}
