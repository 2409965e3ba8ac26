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
const PATIENCE_MS = 120_000;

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

/** The browser named by CHROMIUM, or else the chromium on PATH. */
export function startBrowser() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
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

export const settled = (page) =>
  page.waitForSelector('body[aria-busy="false"]:not(:has([aria-busy="true"]))');

export async function click(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await settled(page);
}

export async function choose(page, name, value) {
  await page.selectOption(`select[name="${name}"]`, value);
  await settled(page);
}

export async function type(page, name, text) {
  await page.fill(`input[name="${name}"]`, text);
  await page.press(`input[name="${name}"]`, "Tab");
  await settled(page);
}

export async function paste(page, text) {
  await page.fill("#paste", text);
  await click(page, "Analyse");
}

export async function openFile(page, name, content) {
  const file = { name, mimeType: "application/vnd.ms-excel", buffer: Buffer.from(content) };
  await page.setInputFiles("#file", file);
  await settled(page);
}

/** The table on screen, as one array of texts for each row. */
export const tableText = (page) =>
  page.$$eval("#rows tr", (rows) => rows.map((row) => [...row.cells].map((c) => c.textContent)));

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
