import { type Cost, costOf } from "../harness/cost.ts";
import { applyLoad } from "../harness/load.ts";
import type { Contender, Readings, Scenario } from "../harness/scenario.ts";
import { median } from "../harness/statistics.ts";
import { type AdminRoute, adminRoutes, type Timed } from "./routes.ts";
import { type Site, startSite } from "./site.ts";

const times = 10;
const requestsOfRun = { atOnce: 1, count: 9, seconds: 0.1 };

async function medianCost(route: AdminRoute, site: Site): Promise<Cost> {
  const { hub } = site;
  const costs: Cost[] = [];
  const timed: Timed = async (method, path, body) => {
    let reply = "";
    const request = async (): Promise<void> => {
      reply = (await hub.request(method, path, body)).body;
    };
    costs.push(await costOf(hub.process, request));
    return reply;
  };
  await applyLoad(async () => void (await route.exercise(site, timed)), requestsOfRun);
  return { wallMs: median(costs.map(({ wallMs }) => wallMs)), cpuMs: median(costs.map(({ cpuMs }) => cpuMs)) };
}

function contender(route: AdminRoute, usualSite: Site, largeSite: Site): Contender {
  const work = route.coversHub ? times : 1;
  const run = async (): Promise<Readings> => {
    const usual = await medianCost(route, usualSite);
    const large = await medianCost(route, largeSite);
    const growth = large.cpuMs / usual.cpuMs / work;
    return { ...usual, largeWallMs: large.wallMs, largeCpuMs: large.cpuMs, work, growth };
  };
  return { name: route.name, role: "subject", prepare: async () => ({ run }) };
}

export const admin: Scenario = {
  name: "admin",
  isLong: true,
  comparisons: [
    {
      title: "each route with 10 servers, 1,000 tools and 100 agents, and with ten times that",
      async contenders(scope) {
        const [usualSite, largeSite] = [await startSite(scope, 1), await startSite(scope, times)];
        return adminRoutes.map((route) => contender(route, usualSite, largeSite));
      },
      figures: [
        { key: "wallMs", label: "ms" },
        { key: "cpuMs", label: "CPU ms" },
        { key: "largeWallMs", label: "10× ms" },
        { key: "largeCpuMs", label: "10× CPU ms" },
        { key: "work", label: "work ×" },
        // In step with the work is 1, and a power above it is 10. The room in between is for noise.
        { key: "growth", label: "CPU growth ÷ work", target: { limit: 2 } },
      ],
      reportsOnlyMisses: true,
    },
  ],
};
