import { request as forward } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { TestHub } from "../support/hub.ts";
import { listen } from "./listen.ts";
import { setScene } from "./scene.ts";

test.each(["http://", ""])("a sign-in goes through a proxy whose address starts with '%s'", async (scheme) => {
  const addresses: string[] = [];
  const proxy = await listen((request, response) => {
    const { url, method, headers } = request;
    addresses.push(url!);
    const onward = forward(url!, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
    );
    request.pipe(onward).on("error", () => response.destroy());
  });
  onTestFinished(proxy.close);
  const hub = await TestHub.start({
    env: { http_proxy: scheme + new URL(proxy.url).host, no_proxy: "", NO_PROXY: "" },
  });
  onTestFinished(() => hub.dispose());

  const { issuer, remote, signIn, call } = await setScene(hub);
  await signIn();
  expect(await call()).toBe("ok");
  expect(addresses).toEqual(
    expect.arrayContaining([new URL("/metadata", remote.url).href, `${issuer.url}/reg`, `${issuer.url}/token`]),
  );
});
