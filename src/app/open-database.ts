import { messageOf, StartupError } from "../domain/errors.ts";
import { newSecret } from "../hub/own-secrets.ts";
import { DataFolder, SECRET_KEY_FILE } from "../store/data-folder.ts";
import { Database } from "../store/database.ts";
import { openSqlite } from "../store/sqlite.ts";
import { Vault } from "../store/vault.ts";
import type { Config } from "./foundation.ts";

export async function openDatabase({ dataDir, databaseUrl, secretKey }: Config): Promise<Database> {
  const folder = new DataFolder(dataDir);
  folder.create();
  const engine = databaseUrl
    ? (await import("../store/postgres/postgres-engine.ts")).openPostgres(databaseUrl)
    : openSqlite(dataDir);
  try {
    return await Database.open(engine, (isNew) => new Vault(secretKey ?? secretKeyIn(folder, isNew)));
  } catch (error) {
    const advice = engine.adviceFor(error);
    throw advice ? new StartupError(`The database failed: ${messageOf(error)}. ${advice}`) : error;
  }
}

function secretKeyIn(folder: DataFolder, isNew: boolean): string {
  const stored = folder.read(SECRET_KEY_FILE);
  if (stored) return stored;
  if (isNew) return folder.write(SECRET_KEY_FILE, newSecret("tys"));
  throw new StartupError(
    `The secret key is missing. Set TOOLYARD_SECRET_KEY to the key that this database was made with, or put back ${folder.pathOf(SECRET_KEY_FILE)}. Nothing was changed.`,
  );
}
