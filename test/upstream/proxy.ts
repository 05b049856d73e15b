import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { pipeline } from "node:stream";

/** A proxy that reaches loopback only, and notes each address that it is asked for. Of a tunnel's it knows no path. */
export async function startProxy() {
  const asked: URL[] = [];
  const proxy = createServer((request, response) => {
    const url = new URL(request.url!);
    asked.push(url);
    const { method, headers } = request;
    const onward = forward({ host: "127.0.0.1", port: url.port, path: url.pathname + url.search, method, headers });
    onward.on("error", () => response.destroy());
    onward.on("response", (reply) => {
      response.writeHead(reply.statusCode!, reply.headers).flushHeaders();
      pipeline(reply, response, () => {});
    });
    pipeline(request, onward, () => {});
  });
  proxy.on("connect", (request, socket) => {
    const url = new URL(`https://${request.url}`);
    asked.push(url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(Number(url.port), "127.0.0.1"), socket, () => {});
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return { asked, url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` };
}
