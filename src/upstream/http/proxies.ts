import type { EnvHttpProxyAgent } from "undici";

/** The proxy variables, as options for an `EnvHttpProxyAgent`. */
export function proxyOptions(): EnvHttpProxyAgent.Options {
  return {
    httpProxy: addressIn("HTTP_PROXY"),
    httpsProxy: addressIn("HTTPS_PROXY"),
    // Left undefined, it would be read again for every request.
    noProxy: variable("NO_PROXY") ?? "",
    // Many proxies tunnel only to port 443, so plain HTTP is handed over as it is.
    proxyTunnel: false,
  };
}

/** curl and most other programs take a proxy's address with no scheme. */
function addressIn(name: string): string | undefined {
  const address = variable(name);
  return address && !/^\w+:\/\//.test(address) ? `http://${address}` : address;
}

function variable(name: string): string | undefined {
  return process.env[name.toLowerCase()] ?? process.env[name];
}
