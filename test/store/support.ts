import { ADMIN_TOKEN, type TestHub, TOOLYARD } from "../support/hub.ts";

/** Runs a hub for which no file can grow. It differs from a full disk only in the error's code. */
export const WITHOUT_ROOM = ["prlimit", "--fsize=0:", process.execPath, TOOLYARD];

/** Takes a backup of one hub, and restores it on another. */
export async function transfer(from: TestHub, to: TestHub) {
  const backup = await fetch(`${from.url}/api/v1/backup`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
  await to.api("POST", "/restore", new Uint8Array(await backup.arrayBuffer()));
}
