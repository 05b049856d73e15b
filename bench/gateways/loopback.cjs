// Preloaded into the peers, which would otherwise listen on every interface and fetch from the internet.
const { Server } = require("node:net");

const loopback = "127.0.0.1";
const { listen } = Server.prototype;
const { fetch } = globalThis;

Server.prototype.listen = function listenOnLoopback(...args) {
  const [address] = args;
  const port = typeof address === "object" ? address.port : address;
  const onListening = args.find((argument) => typeof argument === "function");
  return listen.call(this, { host: loopback, port: Number(port) }, onListening);
};

// Answers rather than throws: when fetch throws, mcp-hub tries again with curl.
globalThis.fetch = async function fetchFromLoopback(resource, options) {
  const { hostname } = new URL(resource instanceof Request ? resource.url : resource);
  if (hostname === loopback) return fetch(resource, options);
  return new Response(null, { status: 503 });
};
