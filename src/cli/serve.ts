import { type Command, InvalidArgumentError, Option } from "commander";
import { defaultDataDir } from "../store/data-folder.ts";
import { DEFAULT_PORT } from "./network.ts";
import type { ServeOptions } from "./serve-config.ts";

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("run the hub")
    .addOption(new Option("--host <host>", "the address to listen on").env("TOOLYARD_HOST").default("127.0.0.1"))
    .addOption(
      new Option("--port <port>", "the port to listen on")
        .env("TOOLYARD_PORT")
        .default(DEFAULT_PORT)
        .argParser(parsePort),
    )
    .addOption(
      new Option("--data-dir <folder>", "where the hub keeps its data")
        .env("TOOLYARD_DATA_DIR")
        .default(defaultDataDir()),
    )
    .addOption(
      new Option("--public-url <url>", "the address that clients use; needed beyond loopback").env(
        "TOOLYARD_PUBLIC_URL",
      ),
    )
    .addOption(
      new Option("--database-url <url>", "postgres://… for several replicas; else SQLite").env("TOOLYARD_DATABASE_URL"),
    )
    .action(async (options: ServeOptions) => {
      const { runHub } = await import("./run-hub.ts");
      await runHub(options);
    });
}

function parsePort(text: string): number {
  if (text === "") return DEFAULT_PORT;
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("It must be a number from 0 to 65535.");
}
