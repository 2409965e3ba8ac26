// Starts the real server and a headless Chromium, and drives the page as a user would.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const FLAGS = [
  "--disable-gpu",
  "--disable-lcd-text",
  "--disable-quic",
  "--disable-background-networking",
];
export const PATIENCE_MS = 120_000;

export async function startService(...flags) {
  const service = spawn(process.env.FIDUCIA_BINARY, ["--port", "0", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const lines = createInterface(service.stdout);
  const [line] = await once(lines, "line", { signal: AbortSignal.timeout(PATIENCE_MS) });
  const stop = async () => service.kill() && once(service, "exit");
  return { url: JSON.parse(line).url, stop };
}

/** Another web server on loopback: a dashboard's origin, or a proxy. */
export async function startSite(handler) {
  const site = createServer(handler).listen(0, "127.0.0.1");
  await once(site, "listening");
  const stop = () => {
    site.close();
    site.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${site.address().port}`, stop };
}

export const onPath = (program) =>
  execFileSync("sh", ["-c", `PATH="$PATH:/usr/sbin" command -v ${program}`])
    .toString()
    .trim();

/** The browser named by CHROMIUM, or else the chromium on PATH. */
export function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  return chromium.launch({ executablePath, args: FLAGS });
}

/** The page's `faults` collect its exceptions, and whatever its security policy blocks. */
export async function openPage(browser, url, settings = {}) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, ...settings });
  page.setDefaultTimeout(PATIENCE_MS);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (message) => {
    const refusal = message.location().url.includes("/v1/");
    if (message.type() === "error" && !refusal) page.faults.push(message.text());
  });
  await page.goto(url);
  await settled(page);
  return page;
}

export const SETTLED = 'body[aria-busy="false"]:not(:has([aria-busy="true"]))';
export const settled = (page) => page.waitForSelector(SETTLED);

export async function click(page, name, within = "body") {
  await page.locator(within).getByRole("button", { name, exact: true }).click();
  await settled(page);
}

export async function choose(page, name, value) {
  await page.selectOption(`select[name="${name}"]:visible`, value);
  await settled(page);
}

export async function type(page, name, text) {
  await page.$eval("#options details", (more) => (more.open = true));
  await page.fill(`input[name="${name}"]`, text);
  await page.press(`input[name="${name}"]`, "Tab");
  await settled(page);
}

export async function paste(page, text) {
  await page.fill("#paste", text);
  await click(page, "Analyse");
}

/** Pastes from the clipboard, at the end of the box. */
export async function pasteAtEnd(page, text) {
  await page.context().grantPermissions(["clipboard-write"]);
  await page.focus("#paste");
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  for (const key of ["Control+End", "Control+V"]) await page.keyboard.press(key);
  await settled(page);
}

export async function openFile(page, name, content) {
  const file = { name, mimeType: "application/vnd.ms-excel", buffer: Buffer.from(content) };
  await page.setInputFiles("#file", file);
  await settled(page);
}

export const sentence = (page) => page.textContent("#sentence");
export const charts = (page) => page.locator("figure svg:visible").count();
export const ids = (page) => page.locator("#rows th").allTextContents();

/** The table on screen: for each row, its texts by the name of their column. */
export const tableRows = (page) =>
  page.$$eval("#rows tr", (rows) =>
    rows.map(({ cells }) =>
      Object.fromEntries(
        [...cells].map((cell) => [
          cell.dataset.column ?? (cell.className || "id"),
          cell.textContent,
        ]),
      ),
    ),
  );

/** Whether all of an element is within the window. */
export const onScreen = (page, selector) =>
  page.$eval(selector, (element) => {
    const { top, bottom, left, right, width } = element.getBoundingClientRect();
    return (
      width > 0 && top >= -1 && left >= -1 && bottom <= innerHeight + 1 && right <= innerWidth + 1
    );
  });

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

/** The tooltip after some keys are pressed on a figure's chart. */
export async function readChart(page, figure, ...keys) {
  for (const key of keys) await page.press(`#${figure} svg`, key);
  return page.textContent("#tooltip");
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const chunks = await (await download.createReadStream()).toArray();
  return { name: download.suggestedFilename(), text: Buffer.concat(chunks).toString() };
}
