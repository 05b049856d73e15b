import type { Browser, Page } from "playwright-core";
import { ADMIN_TOKEN, type TestHub } from "../../test/support/hub.ts";

export interface Target {
  path: string;
  /** Matches once the page is usable. */
  selector: string;
}

export interface Timing {
  elapsedMs: number;
  /** Of the page's main thread. A busy machine changes this far less than the time that passes. */
  cpuMs: number;
}

/** Runs in the page. Both figures last until the end of the frame that shows the effect. */
const inPage = (selector: string): string => `
  const afterFrame = (act) => requestAnimationFrame(() => setTimeout(act));
  addEventListener("keydown", ({ timeStamp }) => {
    window.keyMs = new Promise((resolve) => afterFrame(() => resolve(performance.now() - timeStamp)));
  });
  window.usableMs = new Promise((resolve) => {
    const watch = new MutationObserver(() => {
      if (!document.querySelector(${JSON.stringify(selector)})) return;
      watch.disconnect();
      afterFrame(() => resolve(performance.now()));
    });
    watch.observe(document, { childList: true, subtree: true });
  });`;

/** A signed-in page in a new profile, so that nothing is cached. */
export class Stopwatch {
  private constructor(
    readonly page: Page,
    private readonly url: string,
    private readonly cpuMsSoFar: () => Promise<number>,
  ) {}

  static async open(browser: Browser, hub: TestHub, { path, selector }: Target): Promise<Stopwatch> {
    const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
    await page.request.post(`${hub.url}/api/v1/session`, {
      data: { token: ADMIN_TOKEN },
      headers: { "x-toolyard-console": "1" },
    });
    await page.addInitScript(inPage(selector));
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
    return new Stopwatch(page, `${hub.url}/#${path}`, async () => {
      const { metrics } = await devTools.send("Performance.getMetrics");
      return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
    });
  }

  async load(): Promise<Timing> {
    await this.page.goto(this.url, { waitUntil: "commit" });
    return { elapsedMs: await this.page.evaluate("usableMs"), cpuMs: await this.cpuMsSoFar() };
  }

  async press(key: string): Promise<Timing> {
    const before = await this.cpuMsSoFar();
    await this.page.keyboard.press(key);
    return { elapsedMs: await this.page.evaluate("keyMs"), cpuMs: (await this.cpuMsSoFar()) - before };
  }
}
