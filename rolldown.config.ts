import { defineConfig } from "rolldown";

// Every hub loads these. Bundled, they cost a fraction of the time and memory that their hundreds of files do.
const inlined = /^(hono|@hono\/|zod|kysely|commander|lru-cache|env-paths)/;
const isPackage = (id: string): boolean => /^(@|[a-z][^:]|node:)/.test(id);

export default defineConfig({
  input: { toolyard: "src/cli/main.ts" },
  platform: "node",
  external: (id, _importer, isResolved) => !isResolved && isPackage(id) && !inlined.test(id),
  output: { dir: "dist", cleanDir: true, chunkFileNames: "[name]-[hash].js", comments: false },
});
