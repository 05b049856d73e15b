import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const INSTALL = "command -v chromium || (apt-get update && apt-get install --yes --no-install-recommends chromium)";

/** The Chromium that `CHROMIUM` names or that is on the PATH. As root on Debian, it is installed if it is missing. */
export async function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? (await provideChromium()),
    args: ["--disable-gpu"],
  });
}

async function provideChromium() {
  if (process.getuid?.() === 0 && onPath("apt-get")) {
    // The lock makes other test files wait for an installation that is under way.
    await promisify(execFile)("flock", [join(tmpdir(), "toolyard-chromium.lock"), "sh", "-c", INSTALL], {
      env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    });
  }
  const path = NAMES.map(onPath).find(Boolean);
  if (path) return path;
  throw new Error(
    "The console's tests need Chromium. Install it (on Debian: sudo apt-get install chromium), " +
      "or set CHROMIUM to the path of Chromium or Chrome.",
  );
}

function onPath(name: string) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, name)).find(existsSync);
}
