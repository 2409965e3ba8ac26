// One server and one browser for a file of tests, and a fresh page for each test.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { openPage, startBrowser, startService, tableRows } from "./browser.js";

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

const numeralsIn = (text) =>
  text
    .replaceAll("−", "-")
    .replaceAll(/,(?=\d)/g, "")
    .match(/-?\d+(\.\d+)?(e-?\d+)?/g);

/** The numbers in a text that the page shows. */
export const numbersIn = (text) => numeralsIn(text).map(Number);

/** Each number of the text is the exact one, rounded to the digits that it shows. */
export function assertShown(text, exact) {
  const numerals = numeralsIn(text);
  assert.equal(numerals.length, exact.length, text);
  numerals.forEach((numeral, index) => {
    const [, decimals = "", power = 0] = numeral.match(/\d+(?:\.(\d+))?(?:e(.+))?/);
    const close = Math.abs(numeral - exact[index]) <= 0.501 * 10 ** (power - decimals.length);
    assert.ok(close, `shows ${text}, but the service says ${exact}`);
  });
}

/** The page's table holds the service's rows, with effects in per cent if `unit` is 100. */
export async function assertTableShows(page, query, body, unit = 1) {
  const { rows } = await ask(`intervals?fields=all&${query}`, body);
  const shown = await tableRows(page);
  assert.equal(shown.length, Math.min(20, rows.length));
  for (const cells of shown) {
    const row = rows.find(({ id }) => id === cells.id);
    const effects = ["estimate", "shrunk", "lower", "upper", "ci_lower", "ci_upper"];
    assertShown(
      [cells.estimate, cells.shrunk, cells.lower, cells.ci_lower].join(" "),
      effects.map((field) => unit * row[field]),
    );
    assertShown([cells.p, cells.lfdr, cells.q_value].join(" "), [row.p, row.lfdr, row.q_value]);
  }
}
