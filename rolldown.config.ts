import { defineConfig } from "rolldown";

// Every hub loads these. Bundled, they cost a fraction of the time and memory that their hundreds of files do.
const inlined = /^(hono|@hono\/|zod|kysely|commander|lru-cache|env-paths)/;
const isPackage = (id: string): boolean => /^(@|[a-z][^:]|node:)/.test(id);

export default defineConfig({
  input: { toolyard: "src/cli/main.ts" },
  platform: "node",
  external: (id, _importer, isResolved) => !isResolved && isPackage(id) && !inlined.test(id),
  output: {
    dir: "dist",
    cleanDir: true,
    chunkFileNames: "[name]-[hash].js",
    comments: false,
    // What every command loads goes in one file, which starts sooner than a dozen.
    codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] },
    // V8 keeps the source in memory, at two bytes a character if one is not Latin. Stack traces keep their names.
    charset: "ascii",
    minify: { mangle: { keepNames: true }, compress: false },
  },
});
