import { expect, onTestFinished, test } from "vitest";
import { TestHub } from "../support/hub.ts";
import { startProxy } from "../upstream/proxy.ts";
import { setScene } from "./scene.ts";

test.each(["http://", ""])("a sign-in goes through a proxy whose address starts with '%s'", async (scheme) => {
  const proxy = await startProxy();
  const hub = await TestHub.start({
    env: { http_proxy: scheme + new URL(proxy.url).host, no_proxy: "", NO_PROXY: "" },
  });
  onTestFinished(() => hub.dispose());

  const { issuer, remote, signIn, call } = await setScene(hub);
  await signIn();
  expect(await call()).toBe("ok");
  expect(proxy.asked.map(String)).toEqual(
    expect.arrayContaining([new URL("/metadata", remote.url).href, `${issuer.url}/reg`, `${issuer.url}/token`]),
  );
});
