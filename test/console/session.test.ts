import { expect, test } from "vitest";
import { ADMIN_TOKEN } from "../support/hub.ts";
import { button, field, link, newPage, openConsole, row, sees, startHub } from "./support.ts";

test("signs in by keyboard, keeps the token nowhere, remembers the look, and signs out", async () => {
  const hub = await startHub();
  const page = await newPage(hub);
  await page.goto(`${hub.url}/#/agents`);
  await field(page, "Access token").waitFor();
  await page.keyboard.type("wrong\n");
  await page.getByRole("alert").waitFor();
  await field(page, "Access token").fill(` ${ADMIN_TOKEN} `);
  await page.keyboard.press("Enter");
  await row(page, "default").waitFor();

  await field(page, "Dark").check();
  await field(page, "中文").check();
  await page.reload();
  await button(page, "新建智能体").waitFor();
  expect(await page.getAttribute("html", "data-theme")).toBe("dark");
  expect(await page.evaluate("[document.cookie, location.hash, { ...sessionStorage }, { ...localStorage }]")).toEqual([
    "",
    "#/agents",
    {},
    { "toolyard.language": "zh-CN", "toolyard.theme": "dark" },
  ]);

  await button(page, "退出登录").click();
  await field(page, "访问令牌").waitFor();
});

test("a link signs in once, and leaves the address bar", async () => {
  const hub = await startHub();
  const { url } = await hub.api("POST", "/session/links");
  const [first, second] = [await newPage(hub), await newPage(hub)];
  // The answer that nobody is signed in arrives only after the link has signed somebody in.
  const isSignedIn = first.waitForEvent("requestfinished", (request) => request.method() === "POST");
  await first.route("**/session", async (route) => {
    if (route.request().method() !== "GET") return route.continue();
    const response = await route.fetch();
    await isSignedIn;
    return route.fulfill({ response });
  });
  await first.goto(url);
  await row(first, "workspace").waitFor();
  await second.goto(url);
  await sees(second, "has been used or has expired");
  expect(first.url() + second.url()).not.toContain("code");
});

test("shows each role what it may do, and an approver the waiting calls on every page", async () => {
  const hub = await startHub();
  const admin = await openConsole(hub, "/tokens");
  await button(admin, "New token").click();
  await field(admin, "Name").fill("on-call");
  await field(admin, "Role").selectOption("Approver");
  await button(admin, "Create token").click();
  const approver = await openConsole(hub, "/servers", { token: await admin.locator("pre").innerText() });

  const agent = await hub.addAgent("careful", [{ toolName: "current_time", approval: true }]);
  const call = hub.request(
    "POST",
    `/agents/${agent.id}/tools/current_time/call`,
    '{"n":12345678901234567891,"s":"a\u202eb"}',
  );
  await approver.getByRole("link", { name: /^Approvals\s*1$/ }).click();
  expect(await approver.locator("pre").innerText()).toBe('{\n  "n": 12345678901234567891,\n  "s": "a\\u202eb"\n}');
  await button(approver, "Deny").click();
  expect(await call).toMatchObject({ code: 403 });
  await sees(approver, "Nothing is waiting");

  const { token } = await hub.api("POST", "/tokens", { name: "guest", role: "viewer" });
  const viewer = await openConsole(hub, "/servers", { token });
  const refused: string[] = [];
  viewer.on("response", (response) => response.status() === 403 && refused.push(response.url()));
  await row(viewer, "workspace").waitFor();
  expect(
    await viewer.getByRole("switch").or(link(viewer, "Add server")).or(link(viewer, "Access tokens")).count(),
  ).toBe(0);
  await viewer.goto(`${hub.url}/#/agents/${agent.id}`);
  expect(await field(viewer, "current_time").isDisabled()).toBe(true);
  await link(viewer, "Call log").click();
  await button(viewer, "current_time").click();
  await sees(viewer.getByRole("dialog"), "on-call");
  expect(refused).toEqual([]);
});

test("keeps what was typed while the hub restarts and when the session ends", async () => {
  const hub = await startHub();
  const { id, token } = await hub.api("POST", "/tokens", { name: "short-lived", role: "admin" });
  const page = await openConsole(hub, "/agents", { token });
  await button(page, "New agent").click();
  await field(page, "Name").fill("patient");

  await hub.stop();
  await button(page, "Create agent").click();
  await sees(page, "The hub did not answer");
  await sees(page, "Reconnecting");
  await hub.start();
  await hub.api("DELETE", `/tokens/${id}`);
  await field(page, "Access token").fill(ADMIN_TOKEN);
  await button(page, "Sign in").click();
  await button(page, "Create agent").click();
  await page.getByRole("heading", { name: "patient" }).waitFor();
});
