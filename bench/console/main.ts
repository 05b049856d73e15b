// Times the console in Chromium, against the built hub with 200 servers and 10,000 tools.
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { launchChromium } from "../../test/console/chromium.ts";
import { FakeServer } from "../../test/support/fake-server.ts";
import { ADMIN_TOKEN, TestHub } from "../../test/support/hub.ts";
import { median } from "../harness/statistics.ts";

const SERVERS = 200;
const TOOLS_EACH = 50;
const LOADS = 5;
const QUERY = "job number 42 server-1";

/** Notes when the selector first matches, and how long each key takes: both up to the end of the next frame. */
const stopwatch = (selector: string): string => `
  const afterFrame = (act) => requestAnimationFrame(() => setTimeout(act));
  window.keyMs = [];
  addEventListener("keydown", ({ timeStamp }) => afterFrame(() => keyMs.push(performance.now() - timeStamp)));
  window.usableMs = new Promise((resolve) => {
    const watch = new MutationObserver(() => {
      if (!document.querySelector(${JSON.stringify(selector)})) return;
      watch.disconnect();
      afterFrame(() => resolve(performance.now()));
    });
    watch.observe(document, { childList: true, subtree: true });
  });`;

interface Visit {
  browser: Browser;
  hub: TestHub;
  options: BrowserContextOptions;
}

/** Opens a page in a new profile, so that nothing is cached, and gives what `measure` finds there. */
async function visit<Figure>(
  { browser, hub, options }: Visit,
  [path, selector]: [string, string],
  measure: (page: Page) => Promise<Figure>,
): Promise<Figure> {
  const context = await browser.newContext(options);
  await context.request.post(`${hub.url}/api/v1/session`, {
    data: { token: ADMIN_TOKEN },
    headers: { "x-toolyard-console": "1" },
  });
  await context.addInitScript(stopwatch(selector));
  const page = await context.newPage();
  await page.goto(`${hub.url}/#${path}`);
  const figure = await measure(page);
  await context.close();
  return figure;
}

async function typeAndErase(page: Page): Promise<number[]> {
  await page.getByLabel("Search tools").focus();
  const keys = [...QUERY, ...[...QUERY].map(() => "Backspace")];
  for (const [place, key] of keys.entries()) {
    await page.keyboard.press(key);
    await page.waitForFunction(`keyMs.length > ${place}`);
  }
  return page.evaluate("keyMs");
}

function report(title: string, times: number[]): void {
  console.log(`${title.padEnd(24)} median ${median(times).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)} ms`);
}

const upstream = await FakeServer.start({
  transport: "streamable_http",
  toolCount: TOOLS_EACH - 1,
  pageSize: TOOLS_EACH,
});
const hub = await TestHub.start();
const browser = await launchChromium();
try {
  for (let number = 1; number <= SERVERS; number++)
    await hub.addServer({ name: `server-${number}`, ...upstream.settings });
  const [agent] = await hub.api("GET", "/agents");
  const server = (await hub.api("GET", "/mcp/servers")).at(-1);
  const picker: [string, string] = [`/agents/${agent.id}`, ".picker-group"];
  const pages: Record<string, [string, string]> = {
    "MCP servers": ["/servers", "tbody tr"],
    "A server's tools": [`/servers/${server.id}`, ".list-row"],
    "Try a tool": ["/try", ".list-row"],
    "Tool picker": picker,
  };
  const setting = { browser, hub, options: { viewport: { width: 1360, height: 860 } } };

  for (const [title, target] of Object.entries(pages)) {
    const times: number[] = [];
    while (times.length < LOADS) times.push(await visit(setting, target, (page) => page.evaluate<number>("usableMs")));
    report(title, times);
  }
  report("A key in the picker", await visit(setting, picker, typeAndErase));
} finally {
  await browser.close();
  await hub.dispose();
  await upstream.dispose();
}
