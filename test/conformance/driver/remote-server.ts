import { setTimeout as sleep } from "node:timers/promises";
import { assertConnected, type Hub, type ServerRecord } from "../hub.ts";

/** The suite takes a fourth sign-in for an endless loop. */
const MAX_SIGN_INS = 3;
const POLL_MS = 25;

/** A server of the hub, looked after as a person would: by signing in when the hub asks for it. */
export class RemoteServer {
  readonly #hub: Hub;
  readonly #path: string;
  #signIns = 0;

  constructor(hub: Hub, id: string) {
    this.#hub = hub;
    this.#path = `/mcp/servers/${id}`;
  }

  async needsAuth(): Promise<boolean> {
    return (await this.#settled()).lastStatus === "needs_auth";
  }

  /** Signs in as often as it takes, within the bound, and fails unless the server ends up connected. */
  async connect(): Promise<void> {
    while (await this.needsAuth()) await this.#signIn();
    assertConnected(await this.#settled());
  }

  async #signIn(): Promise<void> {
    this.#signIns += 1;
    if (this.#signIns > MAX_SIGN_INS) throw new Error(`The hub still asks for a sign-in after ${MAX_SIGN_INS}.`);
    const { url } = await this.#hub.api<{ url: string }>("POST", `${this.#path}/oauth/start`, {});

    // The suite's authorization servers consent at once, with a single redirect.
    const consent = await fetch(url, { redirect: "manual" });
    const callback = consent.headers.get("location");
    if (!callback?.startsWith(`${this.#hub.url}/oauth/callback?`)) {
      throw new Error(`The sign-in gave ${consent.status} and led to ${callback}, not back to the hub.`);
    }
    const landing = await fetch(callback, { redirect: "manual" });
    if (landing.status >= 400) throw new Error(`The callback gave ${landing.status}: ${await landing.text()}`);
  }

  async #settled(): Promise<ServerRecord> {
    for (;;) {
      const server = await this.#hub.api<ServerRecord>("GET", this.#path);
      if (server.lastStatus !== "connecting") return server;
      await sleep(POLL_MS);
    }
  }
}
