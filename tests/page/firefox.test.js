// The page's main path in Firefox, which puppeteer drives over WebDriver BiDi.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import puppeteer from "puppeteer-core";
import { onPath, PATIENCE_MS, SETTLED, startService } from "./browser.js";
import { METRICS } from "./tables.js";

async function openInFirefox(t) {
  const service = await startService();
  t.after(service.stop);
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    timeout: PATIENCE_MS,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  await page.setViewport({ width: 1360, height: 900 });
  await page.goto(service.url);
  return page;
}

/** What a button would save, caught on its way to the disk. */
const savedBy = (page, selector) =>
  page.$eval(
    selector,
    (button) =>
      new Promise((resolve) => {
        const { createObjectURL } = URL;
        URL.createObjectURL = (blob) => (resolve(blob.text()), createObjectURL(blob));
        HTMLAnchorElement.prototype.click = () => {};
        button.click();
      }),
  );

test("a file is opened, grouped, searched and saved in Firefox", async (t) => {
  const page = await openInFirefox(t);
  const text = async (selector) => {
    await page.waitForSelector(SETTLED);
    return page.$eval(selector, (element) => element.textContent);
  };
  assert.match(await text("#sentence"), /^None of the 8 rows/);

  const folder = mkdtempSync(join(tmpdir(), "fiducia-firefox-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "metrics.csv.gz"), gzipSync(METRICS));
  await (await page.$("#file")).uploadFile(join(folder, "metrics.csv.gz"));
  await page.waitForSelector("#group-offer:not([hidden])");
  assert.match(await text("#sentence"), /of the 179 usable rows/);
  await page.click("#group-offer button");
  assert.match(await text("#overall"), /^3 groups by metric/);

  await page.type("#search", "g64");
  await page.keyboard.press("Enter");
  assert.equal(await text("#growth h3"), "g64, as the table grows");
  assert.match(await text("#tooltip"), /^g64, a loss\nEstimate: −/);

  assert.match(await savedBy(page, "#download"), /^id,group,estimate,.*\ng1,clicks,/);
  const slide = await savedBy(page, "#forest .card-head button");
  assert.match(slide, /^<svg [^>]*height="[1-9]\d\d"[^]*metric: churn[^]*stroke="rgb\(/);
  assert.deepEqual(page.faults, []);
});
