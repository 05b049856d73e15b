import { megabyte } from "../harness/memory.ts";
import type { Scenario } from "../harness/scenario.ts";
import { eachGateway, underLoad } from "./contenders.ts";
import { cpu, perSecond, timesBestPeer } from "./figures.ts";
import * as operations from "./operations.ts";

export const largeResults: Scenario = {
  name: "large-results",
  comparisons: [1, 20].map((size) => ({
    title: `${size} MiB results, one at a time`,
    contenders: eachGateway(
      underLoad({ operation: (client, prefix) => operations.largeResult(client, prefix, size * megabyte), atOnce: 1 }),
    ),
    figures: [perSecond, timesBestPeer(1 / 3, cpu)],
  })),
};

export const largeArguments: Scenario = {
  name: "large-arguments",
  comparisons: [
    {
      title: "1 MiB of arguments, one at a time",
      contenders: eachGateway(
        underLoad({ operation: (client, prefix) => operations.largeArguments(client, prefix, megabyte), atOnce: 1 }),
      ),
      figures: [perSecond, timesBestPeer(1 / 2, cpu)],
    },
  ],
};

export const toolList: Scenario = {
  name: "tool-list",
  comparisons: [
    {
      title: "tools/list of 1,000 tools, one at a time",
      contenders: eachGateway(underLoad({ operation: operations.toolList, atOnce: 1 })),
      figures: [perSecond, timesBestPeer(1 / 4, cpu)],
    },
  ],
};
