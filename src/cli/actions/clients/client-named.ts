import type { Client } from "../../../clients/client.ts";
import { CLIENTS } from "../../../clients/clients.ts";
import { unknownName } from "../../lookup.ts";

/** By its id or its name, however that is spaced. */
export function clientNamed(text: string): Client {
  const letters = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
  const client = CLIENTS.find(({ id, name }) => [id, name].map(letters).includes(letters(text)));
  if (client) return client;
  throw unknownName(
    "client",
    text,
    CLIENTS.map(({ id }) => id),
  );
}
