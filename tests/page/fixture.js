// One server and one browser for a file of tests, and a fresh page for each test.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { openPage, startBrowser, startService } from "./browser.js";

export const browser = await startBrowser();
export const service = await startService();
export const scratch = mkdtempSync(join(tmpdir(), "fiducia-page-"));

after(async () => {
  await browser.close();
  service.stop();
  rmSync(scratch, { recursive: true });
});

/** A page that must end its test with no exception, blocked resource or broken number. */
export async function withPage(url, steps, settings) {
  const page = await openPage(browser, url, settings);
  try {
    await steps(page);
    assert.deepEqual(page.faults, []);
    assert.doesNotMatch(await page.innerHTML("main"), /NaN|Infinity|undefined|Page error/);
  } finally {
    await page.close();
  }
}

export function pageTest(name, steps, settings) {
  test(name, () => withPage(service.url, steps, settings));
}

/** The service's own answer, to hold the page against. */
export async function ask(path, body) {
  const response = await fetch(`${service.url}/v1/${path}`, { method: "POST", body });
  assert.equal(response.status, 200);
  return response.json();
}

/** The numbers in a text that the page shows. */
export const numbersIn = (text) =>
  text
    .replaceAll("−", "-")
    .replaceAll(/,(?=\d)/g, "")
    .match(/-?\d+(\.\d+)?(e-?\d+)?/g)
    .map(Number);

/** To the three digits that the page shows. */
export function assertShown(shown, exact) {
  assert.equal(shown.length, exact.length);
  shown.forEach((value, index) => {
    const close = Math.abs(value - exact[index]) <= 0.005 * Math.abs(exact[index]);
    assert.ok(close, `shows ${shown}, but the service says ${exact}`);
  });
}
