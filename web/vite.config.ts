import { defineConfig } from "vite";
import { DEFAULT_PROVIDER_SETTINGS } from "../src/domain/provider.ts";
import { DEFAULT_SERVER_SETTINGS } from "../src/domain/server.ts";

// Under any other value that the shell happens to have, Vite would bundle React's slow development build.
process.env.NODE_ENV = "production";

export default defineConfig({
  // Relative addresses keep the console working behind a proxy that serves the hub under a path.
  base: "./",
  logLevel: "warn",
  // Importing these would bring the domain's schemas, and all of zod, into the browser.
  define: { DEFAULT_PROVIDER_SETTINGS, DEFAULT_SERVER_SETTINGS },
  build: {
    outDir: "../dist/console",
    emptyOutDir: true,
    target: ["chrome123", "firefox135", "safari18.4"],
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    license: { fileName: "licenses.md" },
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
  },
});
