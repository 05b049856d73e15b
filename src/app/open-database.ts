import { StartupError } from "../domain/errors.ts";
import { newSecret } from "../hub/keys.ts";
import { DataFolder, SECRET_KEY_FILE } from "../store/data-folder.ts";
import { Database } from "../store/database.ts";
import { openSqlite } from "../store/sqlite.ts";
import type { Config } from "./foundation.ts";

export function openDatabase(config: Config): Promise<Database> {
  const folder = new DataFolder(config.dataDir);
  folder.create();
  return Database.open(openSqlite(folder.path), (isNew) => {
    const known = config.secretKey ?? folder.read(SECRET_KEY_FILE);
    if (known || isNew) return known ?? folder.write(SECRET_KEY_FILE, newSecret("tys"));
    throw new StartupError(
      `The secret key is missing. Set TOOLYARD_SECRET_KEY to the key that this database was made with, or put back ${folder.pathOf(SECRET_KEY_FILE)}. Nothing was changed.`,
    );
  });
}
