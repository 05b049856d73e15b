import { type Command, InvalidArgumentError, Option } from "commander";
import { Fault } from "../../domain/errors.ts";
import { usageError } from "../cli-error.ts";
import { DEFAULT_HUB_URL, parseHttpUrl } from "../network.ts";

/** What a bearer token is made of. */
const TOKEN = /^[\w.~+/=-]+$/;

export function addConnectCommand(program: Command): void {
  program
    .command("connect")
    .description("serve an agent's tools over stdio; its key comes from TOOLYARD_AGENT_KEY")
    .addOption(
      new Option("--url <url>", "the hub's address, with or without /mcp").env("TOOLYARD_URL").default(DEFAULT_HUB_URL),
    )
    .option("--wait <seconds>", "how long a request waits for a hub that is down", parseSeconds, 30)
    .action(async ({ url, wait }: { url: string; wait: number }, command: Command) => {
      const key = process.env.TOOLYARD_AGENT_KEY?.trim() ?? "";
      if (!TOKEN.test(key)) command.error("Set TOOLYARD_AGENT_KEY to an agent's key, and to nothing else.");
      const endpoint = endpointOf(url.trim());
      if (!endpoint) return command.error(`--url or TOOLYARD_URL must be an address such as ${DEFAULT_HUB_URL}.`);
      const { serveStdio } = await import("../connect/serve-stdio.ts");
      await serveStdio({ endpoint, key, waitMs: wait * 1000 }).catch((error) => {
        throw error instanceof Fault ? usageError(error.message) : error;
      });
    });
}

function endpointOf(address: string): URL | undefined {
  const url = parseHttpUrl(address);
  if (url) url.pathname = url.pathname.replace(/(\/mcp)?\/*$/, "/mcp");
  return url;
}

function parseSeconds(text: string): number {
  if (/^\d{1,4}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 9999.");
}
