import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, expect, onTestFinished, vi } from "vitest";
import { FakeServer, type Quirks } from "../support/fake-server.ts";
import { ADMIN_TOKEN, TestHub } from "../support/hub.ts";
import { launchChromium } from "./chromium.ts";

export const PATIENCE = { timeout: 30_000 };

vi.setConfig({ testTimeout: 240_000 });

const browser = await launchChromium();
afterAll(() => browser.close());

export async function startHub() {
  const hub = await TestHub.start();
  onTestFinished(() => hub.dispose());
  return hub;
}

export async function startFake(quirks: Quirks = {}) {
  const server = await FakeServer.start(quirks);
  onTestFinished(() => server.dispose());
  return server;
}

/** A fresh browser profile. The test fails if the page throws, breaks its security policy or asks another host. */
export async function newPage(hub: TestHub, options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, locale: "en-US", ...options });
  context.setDefaultTimeout(PATIENCE.timeout);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => {
    const isRefusedRequest = message.text().startsWith("Failed to load resource");
    if (message.type() === "error" && !isRefusedRequest) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (!request.url().startsWith(hub.url) && !request.url().startsWith("data:")) faults.push(request.url());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return page;
}

/** Signs in with a one-time link, as `toolyard open` does, and goes to a page. */
export async function openConsole(
  hub: TestHub,
  path: string,
  { token = ADMIN_TOKEN, ...options }: BrowserContextOptions & { token?: string } = {},
) {
  const page = await newPage(hub, options);
  await page.goto((await hub.request("POST", "/session/links", undefined, token)).data.url);
  await page.waitForURL(/#\/servers$/);
  await page.goto(`${hub.url}/#${path}`);
  return page;
}

type Scope = Page | Locator;

export const button = (scope: Scope, name: string) => scope.getByRole("button", { name, exact: true });
export const link = (scope: Scope, name: string) => scope.getByRole("link", { name, exact: true });
export const field = (scope: Scope, label: string) => scope.getByLabel(label, { exact: true });
export const row = (page: Page, text: string) => page.getByRole("row").filter({ hasText: text });
export const sees = (scope: Scope, text: string | RegExp) => scope.getByText(text).first().waitFor();
