import { copyFileSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { dependsOnFolder } from "../../src/cli/actions/server/working-folder.ts";
import { consentAt } from "../oauth/issuer.ts";
import { setScene } from "../oauth/scene.ts";
import { FakeServer } from "../support/fake-server.ts";
import { filesystemServer } from "../support/real-servers.ts";
import { addFake, hubAndShell, PATIENCE } from "./shell.ts";

const { hub, shell } = hubAndShell();
const NODE = process.execPath;

async function surroundingsOf(server: string) {
  return (await shell.json(`call ${server}__act surroundings=true`)).structuredContent.surroundings;
}

test("relative paths mean what they did where the server was added", async () => {
  copyFileSync(new URL("mirror-server.mjs", import.meta.url), join(shell.folder, "mirror.mjs"));
  expect(await shell.ok("server add mirror --", NODE, "mirror.mjs")).toBe("Added mirror: connected, with 1 tool.\n");
  await shell.ok("server add files --", NODE, ...filesystemServer(".").argsJson);
  expect(await shell.ok("call files__list_allowed_directories")).toContain(shell.folder);
  expect(await shell.ok("server list")).toMatch(/^mirror +connected +1 +\S+ mirror\.mjs$/m);

  await shell.ok("server disable files");
  expect(await shell.fails(5, "call files__list_allowed_directories")).toContain("unavailable");
  expect(await shell.ok("server enable files")).toContain("connected");
  expect(await shell.ok("server restart files")).toContain("Restarted files: connected");
  await Promise.all([shell.ok("server remove files"), shell.ok("server rm mirror")]);
  expect(await shell.json("server list")).toMatchObject([{ name: "workspace" }]);
});

test("only a command that depends on its folder is tied to it", () => {
  mkdirSync(join(shell.folder, "project/node_modules/.bin"), { recursive: true });
  shell.write("project/tool.py", "");
  shell.write("project/node_modules/.bin/local", "");
  const depends = (line: string) => dependsOnFolder(join(shell.folder, "project"), line.split(" "), []);
  const tied = [
    "./run",
    "node dist/main.js",
    "python -m tool",
    "uv run x",
    "npm start",
    "npx local",
    "x --db=new.db",
    "docker run -v ./a:/a x",
  ];
  const free = [
    "npx -y @scope/name@1.2 /tmp",
    "uvx mcp-server-time",
    "docker run -i x",
    "/bin/x --url https://example.com",
  ];
  expect([...tied, ...free].filter(depends)).toEqual(tied);
});

test("an edit changes what it names, and keeps the other secrets", async () => {
  const fake = await FakeServer.start();
  onTestFinished(() => shell.ok("server remove renamed").then(() => fake.dispose()));
  const added = "server add -e KEPT=a=b mine -e GONE=1 -e OWN --read-timeout 9 --no-prefix-tools --";
  await shell.with({ OWN: "$HOME" }).ok(added, NODE, ...fake.settings.argsJson!);
  expect(await shell.json("server edit mine -e FILE=./notes.txt")).toMatchObject({ cwd: null });
  await shell.ok("server edit mine --name renamed -e NEW=2 --unset GONE --prefix-tools --cwd .");

  const { env, cwd } = await surroundingsOf("renamed");
  expect([env.KEPT, env.OWN, env.NEW, env.GONE, cwd]).toEqual(["a=b", "$HOME", "2", undefined, shell.folder]);
  expect(await shell.ok("server show renamed")).toMatch(/KEPT=\*{4}.*read 9 s/s);
  expect(await shell.fails(1, "server edit renamed -- no-such-program")).toContain("(--force saves them regardless)");
  expect(await shell.fails(2, "server edit renamed --read-timeout 1")).toMatch(/^--read-timeout: must be/);
  expect(await shell.fails(2, "server edit renamed")).toContain("Name something to change");
});

test("a remote server is added in the ways that clients write it", async () => {
  const fake = await FakeServer.start({ transport: "streamable_http" });
  onTestFinished(() => fake.dispose());
  await shell.ok(`server add one --url ${fake.url} -H`, "X-Key: a: b", "-H", "X-Other: old");
  await shell.ok(`server add --transport http two ${fake.url}`);
  await shell.ok("server edit one -H", "x-other: new");
  expect((await surroundingsOf("one")).headers).toMatchObject({ "x-key": "a: b", "x-other": "new" });
  expect(await shell.ok("server test two")).toMatch(/^Connected.*\n {2}act\n$/);
  await Promise.all([shell.ok("server remove one"), shell.ok("server remove two")]);
});

test.each([
  ["server add x", "command after --"],
  ["server add x npx -y thing", "go after --"],
  ["server add x --url URL -- node", "not both"],
  ["server add x -e hunter2 -- node", "NAME=value"],
  ["server add x -H a:b -- node", "for a server with a --url"],
  ["server add x --url URL -H hunter2", "Name: value"],
])("%s is refused", async (line, cause) => {
  const message = await shell.fails(2, line.replace("URL", hub.url));
  expect(message).toContain(cause);
  expect(message).not.toContain("hunter2");
});

test("doctor explains a command that only the shell can find", async () => {
  const bin = join(shell.folder, "bin");
  mkdirSync(bin);
  symlinkSync(NODE, join(bin, "only-here"));
  expect(await shell.run("server add lost -- only-here")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("not found"),
  });
  expect(await shell.ok("status")).toContain("Not connected: lost.");

  const { code, stdout } = await shell.with({ PATH: bin + delimiter + process.env.PATH }).run("doctor");
  expect(code).toBe(1);
  expect(stdout).toContain(`Only this shell has ${bin}`);
  expect(stdout).toContain(`This shell finds it at ${join(bin, "only-here")}`);
  await shell.ok("server remove lost");
  expect(await shell.ok("doctor")).toContain("0 problems, 0 warnings.");
});

test("logs --follow prints each line once, until the server is removed", async () => {
  await addFake(hub, "noisy");
  await shell.ok("call noisy__act", "stderr=before\n");
  const logs = shell.start("server logs noisy --follow");
  await expect.poll(() => logs.stdout, PATIENCE).toContain("before");
  await shell.ok("call noisy__act", "stderr=after\nafter\n");
  await expect.poll(() => logs.stdout.match(/before|after/g), PATIENCE).toEqual(["before", "after", "after"]);
  await shell.ok("server remove noisy");
  expect(await logs.ended).toMatchObject({ code: 1, stderr: "The server was removed.\n" });
});

test("login waits for the browser, and ends if the person refuses there", async () => {
  const { created, call, view } = await setScene(hub);
  expect(await shell.ok(`server show ${created.name}`)).toContain(`Run: toolyard server login ${created.name}`);
  const logIn = async (answer: (callback: URL) => void) => {
    const login = shell.start(`server login ${created.name}`);
    await expect.poll(() => login.stderr, PATIENCE).toMatch(/^http\S+\n/m);
    const callback = await consentAt(/^http\S+/m.exec(login.stderr)![0]);
    answer(callback);
    await fetch(callback);
    return login.ended;
  };
  const refuse = ({ searchParams }: URL) => {
    searchParams.delete("code");
    searchParams.set("error", "access_denied");
  };
  expect(await logIn(refuse)).toMatchObject({ code: 1, stderr: expect.stringContaining("access_denied") });
  expect(await logIn(() => {})).toMatchObject({ code: 0, stdout: expect.stringContaining("connected, with 2 tools") });
  expect(await call()).toBe("ok");
  await shell.ok(`server logout ${created.name}`);
  expect(await view()).toMatchObject({ lastStatus: "needs_auth" });
});
