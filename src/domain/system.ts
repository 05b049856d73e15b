import * as z from "zod";
import { Id } from "./schema.ts";

export const SystemView = z.object({
  version: z.string(),
  publicUrl: z.string(),
  /** The PATH in which the hub looks for servers' commands. */
  path: z.string(),
  database: z.enum(["sqlite", "postgresql"]),
  /** Empty on SQLite. */
  replicas: z.array(z.object({ id: Id, name: z.string(), isHome: z.boolean() })),
});

export type SystemView = z.infer<typeof SystemView>;
