import { AnswerCountingClient } from "../support/answer-counting-client.ts";
import { FakeServer } from "../support/fake-server.ts";
import { TestHub } from "../support/hub.ts";
import { cpuMs } from "../support/processes.ts";
import { comesTrue, type Findings } from "./findings.ts";

const TOOLS_EACH = 100;

/** Starts a hub whose many servers are in its cache and do not answer, then stops it with all of them running. */
export async function crowd({ servers }: { servers: number }): Promise<Findings> {
  const fake = await FakeServer.start({ toolCount: TOOLS_EACH - 1, pageSize: TOOLS_EACH });
  const hub = await TestHub.start();
  const violations: string[] = [];
  try {
    const { key } = await hub.addAgent("reader", ["*", { toolName: "current_time", enabled: false }]);
    for (let index = 0; index < servers; index++)
      await hub.addServer({ name: `s${index}`, ...fake.settings, connectTimeoutSeconds: 300 });
    await hub.stop();

    fake.set({ silent: true, stubborn: true });
    const startedAt = performance.now();
    await hub.start();
    const listeningMs = performance.now() - startedAt;
    const { answers } = await new AnswerCountingClient(hub.url, key).request("tools/list");
    const listedMs = performance.now() - startedAt;
    const usedMs = cpuMs(hub.process.pid!);
    const listed = answers[0]?.result?.tools.length;
    if (listed !== servers * TOOLS_EACH) violations.push(`The first tools/list had ${listed} tools`);

    if (!(await comesTrue(() => fake.processes().length === 3 * servers))) violations.push("Not every server started");
    const stoppedAt = performance.now();
    if ((await hub.stop()) !== 0) violations.push("The hub did not exit cleanly");
    const stopMs = performance.now() - stoppedAt;
    if (!(await comesTrue(() => fake.processes().length === 0))) violations.push("A process outlived the hub");

    const figures = [
      { name: "From the start to an open port", value: listeningMs, unit: "ms" },
      { name: `From the start to a list of ${listed} tools`, value: listedMs, unit: "ms", limit: 1000 },
      { name: "The hub's processor time until then", value: usedMs, unit: "ms" },
      { name: `Stopping ${servers} trees that ignore stdin's end and SIGTERM`, value: stopMs, unit: "ms" },
    ];
    return { violations, figures };
  } finally {
    await hub.dispose();
    await fake.dispose();
  }
}
