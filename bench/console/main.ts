// Times the console in Chromium, against the built hub with 200 servers and 10,000 tools.
import { availableParallelism, loadavg } from "node:os";
import { launchChromium } from "../../test/console/chromium.ts";
import { FakeServer } from "../../test/support/fake-server.ts";
import { TestHub } from "../../test/support/hub.ts";
import { median } from "../harness/statistics.ts";
import { Stopwatch, type Target, type Timing } from "./stopwatch.ts";

const SERVERS = 200;
const TOOLS_EACH = 50;
const LOADS = 5;
const QUERY = "job number 42 server-1";

const browser = await launchChromium();
const upstream = await FakeServer.start({
  transport: "streamable_http",
  toolCount: TOOLS_EACH - 1,
  pageSize: TOOLS_EACH,
});
const hub = await TestHub.start();
try {
  for (let number = 1; number <= SERVERS; number++) {
    await hub.addServer({ name: `server-${number}`, ...upstream.settings });
  }
  const [agent] = await hub.api("GET", "/agents");
  const server = (await hub.api("GET", "/mcp/servers")).at(-1);
  const picker = { path: `/agents/${agent.id}`, selector: ".picker-group" };

  report("MCP servers", await timeLoads({ path: "/servers", selector: "tbody tr" }));
  report("A server's tools", await timeLoads({ path: `/servers/${server.id}`, selector: ".list-row" }));
  report("Try a tool", await timeLoads({ path: "/try", selector: ".list-row" }));
  report("Tool picker", await timeLoads(picker));
  report("A key in the picker", await timeTyping(picker));
  console.log(`Chromium ${browser.version()}, ${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)}`);
} finally {
  await browser.close();
  await hub.dispose();
  await upstream.dispose();
}

async function timeLoads(target: Target): Promise<Timing[]> {
  const timings: Timing[] = [];
  while (timings.length < LOADS) {
    const stopwatch = await Stopwatch.open(browser, hub, target);
    timings.push(await stopwatch.load());
    await stopwatch.page.close();
  }
  return timings;
}

async function timeTyping(target: Target): Promise<Timing[]> {
  const stopwatch = await Stopwatch.open(browser, hub, target);
  await stopwatch.load();
  await stopwatch.page.getByLabel("Search tools").focus();
  const timings: Timing[] = [];
  for (const key of [...QUERY, ...[...QUERY].fill("Backspace")]) timings.push(await stopwatch.press(key));
  return timings;
}

function report(title: string, timings: Timing[]): void {
  const spread = (figure: keyof Timing): string => {
    const values = timings.map((timing) => timing[figure]);
    return `median ${median(values).toFixed(0)} ms, slowest ${Math.max(...values).toFixed(0)} ms`;
  };
  console.log(`${title.padEnd(20)} elapsed: ${spread("elapsedMs")}; CPU: ${spread("cpuMs")}`);
}
