import { chromium } from "playwright-core";
import { onPath, provideFromDebian } from "../support/programs.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The Chromium that `CHROMIUM` names or that is on the PATH. As root on Debian, it is installed if it is missing. */
export async function launchChromium() {
  const executablePath =
    process.env.CHROMIUM ??
    (await provideFromDebian("chromium", () => NAMES.map((name) => onPath(name)).find(Boolean)));
  if (executablePath) return chromium.launch({ executablePath, args: ["--disable-gpu"] });
  throw new Error(
    "The console's tests need Chromium. Install it (on Debian: sudo apt-get install chromium), " +
      "or set CHROMIUM to the path of Chromium or Chrome.",
  );
}
