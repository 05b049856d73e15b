import { EVERYTHING } from "../domain/binding.ts";
import type { Database } from "../store/database.ts";
import type { Hub } from "./hub.ts";

/** What a first start creates. It does not come back once it has been renamed or deleted. */
export async function seed({ servers, agents }: Hub, database: Database): Promise<void> {
  if (!servers.all.some(({ record }) => record.builtin)) {
    await servers.create(
      {
        name: "workspace",
        description: "Files in a folder of its own, through the official filesystem server.",
        command: "npx",
        argsJson: ["-y", "@modelcontextprotocol/server-filesystem", "."],
        enabled: false,
      },
      { builtin: true, managedBy: null },
    );
  }
  if (!(await database.hasIssuedId("agent"))) {
    await agents.create({ name: "default", description: "Has every tool of every server." }, [
      { toolName: EVERYTHING },
    ]);
  }
}
