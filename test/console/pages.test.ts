import { join } from "node:path";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { QUESTION, startScene } from "./scene.ts";
import { newPage, openConsole, sees } from "./support.ts";

const scene = await startScene();
afterAll(() => scene.dispose());

const { hub, agentId, filesId, trackerId } = scene;
const click = (selector: string) => (page: Page) => page.locator(selector).first().click();

/** Each page, something that it shows once it has loaded, and what to do there first. */
const PAGES: [name: string, path: string, shows: string, act?: (page: Page) => Promise<unknown>][] = [
  ["servers", "/servers", "WAREHOUSE_URL"],
  ["import", "/servers", "Windsurf", click(".page-header button")],
  ["new-server", "/servers/new", "playwright"],
  ["server-tools", `/servers/${filesId}`, "read_text_file"],
  ["server-tool", `/servers/${filesId}`, "inputSchema", click(".list-opener")],
  ["server-logs", `/servers/${filesId}/logs`, "stderr"],
  ["server-changes", `/servers/${trackerId}/changes`, "deletes its branch"],
  ["server-settings", `/servers/${trackerId}/settings`, "OAuth"],
  ["acp", "/acp", "coder"],
  ["new-acp", "/acp/new", "shell"],
  ["try", "/try/everything__get-tiny-image", "MCP logo", click("[type=submit]")],
  ["agents", "/agents", "release-assistant"],
  ["agent-tools", `/agents/${agentId}`, "read_text_file", click(".picker-group-title:has-text('filesystem')")],
  ["agent-connect", `/agents/${agentId}/connect`, "YOUR_AGENT_KEY"],
  ["agent-chat", `/agents/${agentId}/chat`, "still open", click(`button:text("${QUESTION}")`)],
  ["agent-settings", `/agents/${agentId}/settings`, "search_tools"],
  ["providers", "/providers", "Local models"],
  ["overview", "/overview", "memory__search_nodes"],
  ["calls", "/calls", "filesystem__read_text_file"],
  ["call", "/calls", "missing.md", click(".call-opener:text('read_text_file')")],
  ["approvals", "/approvals", "CHANGELOG.md"],
  ["tokens", "/tokens", "on-call"],
  ["changes", "/changes", "POST /api/v1/tokens"],
];

const DESKTOP = { width: 1360, height: 860 };
const PHONE = { width: 375, height: 760 };
const SCREENSHOTS = process.env.CONSOLE_SCREENSHOTS;
/** Between them, the first two cover both languages, themes and widths. The others are for screenshots. */
const LOOKS = [
  { locale: "en-US", colorScheme: "light", viewport: DESKTOP },
  { locale: "zh-CN", colorScheme: "dark", viewport: PHONE },
  { locale: "en-US", colorScheme: "dark", viewport: DESKTOP },
  { locale: "zh-CN", colorScheme: "light", viewport: DESKTOP },
].slice(0, SCREENSHOTS ? 4 : 2) as { locale: string; colorScheme: "light" | "dark"; viewport: typeof PHONE }[];

test.each(LOOKS)("every page is accessible and fits in $locale, $colorScheme, $viewport.width px", async (look) => {
  const check = async (page: Page, name: string) => {
    await page.locator(".waiting").first().waitFor({ state: "detached" });
    if (SCREENSHOTS)
      await page.screenshot({ path: join(SCREENSHOTS, `${name}-${look.locale}-${look.colorScheme}.png`) });
    expect.soft(await violationsOn(page), name).toEqual([]);
    expect.soft(await page.evaluate("document.documentElement.scrollWidth"), name).toBe(look.viewport.width);
    expect.soft(await page.getAttribute("html", "lang")).toBe(look.locale.replace("-US", ""));
  };

  const signIn = await newPage(hub, look);
  await signIn.goto(hub.url);
  await sees(signIn, "toolyard open");
  await check(signIn, "sign-in");

  scene.holdCall();
  const page = await openConsole(hub, "/servers", look);
  for (const [name, path, shows, act] of PAGES) {
    await page.goto(`${hub.url}/#${path}`);
    await act?.(page);
    await sees(page, shows);
    await check(page, name);
    await page.keyboard.press("Escape");
  }
});

async function violationsOn(page: Page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ resultTypes: ['violations'], preload: false })",
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}
