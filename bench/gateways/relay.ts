import { fileURLToPath } from "node:url";
import { Connections } from "../clients/connections.ts";
import { freePort, startProcess } from "../harness/process.ts";
import { Unsupported } from "../harness/scenario.ts";
import { commandLineOf, type Gateway, streamableEndpoint } from "./gateway.ts";

const script = fileURLToPath(new URL("relay-server.mjs", import.meta.url));

export const relay: Gateway = {
  name: "bare relay",
  role: "relay",
  async start(scope, upstream) {
    const port = await freePort();
    const process = startProcess(scope, [script, String(port), ...commandLineOf(upstream)]);
    const connections = new Connections(scope, port);
    await process.untilServing(connections.origin);
    return {
      ...streamableEndpoint(scope, connections),
      process,
      toolPrefix: "",
      openStream: () => Promise.reject(new Unsupported("it has no streams")),
    };
  },
};
