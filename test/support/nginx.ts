import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { vi } from "vitest";
import { scratchFolder } from "./hub.ts";
import { onPath, provideFromDebian, provideProgram } from "./programs.ts";

const PROXY_SETTINGS = fileURLToPath(new URL("../../deploy/proxy.conf", import.meta.url));
const TEMPORARY = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

/** A real round-robin nginx on loopback, with the settings that the project ships. Gives the function that stops it. */
export async function startNginx(port: number, replicaUrls: string[]) {
  const program = (await provideFromDebian("nginx", () => onPath("nginx"))) ?? (await provideProgram("nginx", "nginx"));
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  const servers = replicaUrls.map((url) => `server ${new URL(url).host} max_fails=0;`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `${workerUser()} daemon off; pid nginx.pid; events {}
    http {
      access_log off;
      ${TEMPORARY.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
      upstream toolyard { ${servers.join(" ")} keepalive 32; }
      server { listen 127.0.0.1:${port}; location / { proxy_pass http://toolyard; include "${PROXY_SETTINGS}"; } }
    }`,
  );
  const child = spawn(program, ["-p", folder, "-c", "nginx.conf", "-e", join(folder, "errors")], { stdio: "inherit" });
  const exited = once(child, "exit");
  await vi.waitFor(() => once(connect(port, "127.0.0.1").end(), "connect"), { timeout: 30_000 });
  return async () => {
    child.kill();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };
}

/** Root has to name one: conda-forge's build defaults to a group that not every system has. */
function workerUser() {
  if (process.getuid?.() !== 0) return "";
  return `user nobody ${execFileSync("id", ["-gn", "nobody"], { encoding: "utf8" }).trim()};`;
}
