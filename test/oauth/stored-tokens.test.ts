import { expect, onTestFinished, test } from "vitest";
import { DEFAULT_SERVER_SETTINGS } from "../../src/domain/server.ts";
import { Database } from "../../src/store/database.ts";
import { OAuthRows } from "../../src/store/oauth-rows.ts";
import { openSqlite } from "../../src/store/sqlite.ts";
import { Vault } from "../../src/store/vault.ts";
import { Keyrings } from "../../src/upstream/oauth/keyrings.ts";
import { oauthTarget } from "../../src/upstream/oauth/oauth-target.ts";
import type { OAuthRecord } from "../../src/upstream/oauth/record.ts";
import { authorizerFor } from "../../src/upstream/oauth/token-authorizer.ts";
import { ServerLog } from "../../src/upstream/server-log.ts";
import { TestHub } from "../support/hub.ts";
import { setScene } from "./scene.ts";

const SECRET_KEY = "a-secret-key-of-more-than-32-characters";

async function signedIn() {
  const hub = await TestHub.start({ env: { TOOLYARD_SECRET_KEY: SECRET_KEY } });
  onTestFinished(() => hub.dispose());
  const scene = await setScene(hub);
  await scene.signIn();
  const stopAndOpenRows = async () => {
    await hub.stop();
    const database = await Database.open(openSqlite(hub.dataDir), () => new Vault(SECRET_KEY));
    onTestFinished(() => database.close());
    return new OAuthRows<OAuthRecord>(database);
  };
  return { ...scene, hub, id: scene.created.id as string, stopAndOpenRows };
}

test("replicas that share only the database refresh once", async () => {
  const { issuer, remote, id, stopAndOpenRows } = await signedIn();
  const rows = await stopAndOpenRows();
  const url = new URL(remote.url);
  const startReplica = async () => {
    const [keyrings, log] = [new Keyrings(rows), new ServerLog()];
    const target = oauthTarget(DEFAULT_SERVER_SETTINGS, { url, headers: {} }, {}, log.redactor);
    keyrings.follow(id, target);
    return (await authorizerFor(target, id, keyrings, log))!;
  };
  const replicas = await Promise.all([startReplica(), startReplica(), startReplica()]);
  const challenge = `Bearer resource_metadata="${url.origin}/metadata"`;

  await Promise.all(
    replicas.map((replica) => replica.recover({ status: 401, challenge, sent: replica.header, isRepeated: false })),
  );
  expect(issuer.grants).toEqual(["authorization_code", "refresh_token"]);
  expect(replicas.map(({ header }) => header)).toEqual(Array(3).fill(`Bearer ${issuer.secrets[2]}`));
});

test("a refresh under way does not undo a sign-out", async () => {
  const { id, stopAndOpenRows } = await signedIn();
  const rows = await stopAndOpenRows();
  await rows.change(id, async (record) => {
    expect(record?.tokens).toBeDefined();
    await rows.erase(id);
    return record!;
  });
  expect(await rows.get(id)).toBeUndefined();
});

test("deleting a server erases its tokens", async () => {
  const { hub, id, path, stopAndOpenRows } = await signedIn();
  await hub.api("DELETE", path);
  expect(await (await stopAndOpenRows()).get(id)).toBeUndefined();
});
