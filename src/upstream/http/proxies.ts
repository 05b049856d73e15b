import type { EnvHttpProxyAgent } from "undici";
import { Fault } from "../../domain/errors.ts";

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
  const text = variable(name);
  if (!text) return text;
  const address = /^\w+:\/\//.test(text) ? text : `http://${text}`;
  if (URL.canParse(address)) return address;
  // It may hold a password, so it is not quoted.
  throw new Fault(422, `Toolyard's ${name} is not an address. Set it to one such as http://proxy:3128, and restart.`);
}

function variable(name: string): string | undefined {
  return process.env[name.toLowerCase()] ?? process.env[name];
}
