// What the page says of a table as a whole, and of each of its groups.
import assert from "node:assert/strict";
import { choose, click, openFile, paste, sentence, tableRows } from "./browser.js";
import { ask, pageTest } from "./fixture.js";
import { METRICS, simulatedZ, table } from "./tables.js";

const groupRows = (page) =>
  page.$$eval("#groups tr", (rows) =>
    rows.map(({ cells }) =>
      Object.fromEntries(
        [...cells].map((cell) => [cell.dataset.heading ?? "Group", cell.textContent]),
      ),
    ),
  );

const fact = (page, name) =>
  page
    .locator("#facts div", { has: page.locator("dt", { hasText: name }) })
    .locator("dd")
    .allTextContents();

const countOf = (rows, sign) =>
  String(rows.filter((row) => row.discovery && sign * row.estimate > 0).length);

pageTest("gains and losses are told apart", async (page) => {
  await paste(page, METRICS);
  const { rows } = await ask("intervals?fields=estimate,discovery", METRICS);
  assert.deepEqual(
    [(await fact(page, "Gains"))[0], (await fact(page, "Losses"))[0]],
    [countOf(rows, 1), countOf(rows, -1)],
  );
  const found = (await tableRows(page)).filter((row) => row.discovery !== "No");
  assert.deepEqual(
    new Set(found.map((row) => row.discovery + row.estimate.replace(/[\d.]/g, ""))),
    new Set(["Gain", "Loss−"]),
  );
});

pageTest("the overview gives each group its own counts", async (page) => {
  await paste(page, METRICS);
  await choose(page, "group_column", "metric");
  const { rows } = await ask("intervals?fields=estimate,discovery&group_column=metric", METRICS);
  const expected = [
    ["clicks", "60"],
    ["churn", "59 of 60"],
    ["sales", "60"],
  ].map(([name, used]) => {
    const own = rows.filter(({ group }) => group === name);
    return [name, used, countOf(own, 1), countOf(own, -1)];
  });
  assert.deepEqual(
    (await groupRows(page)).map((row) => [row.Group, row.Rows, row.Gains, row.Losses]),
    expected,
  );
  await click(page, "churn", "#overview");
  assert.match(await sentence(page), /of the 59 usable rows/);
});

pageTest("a group shows its own warnings, and no other's", async (page) => {
  const line = (row) =>
    row % 2 ? `wide,${1.5 * simulatedZ(10 * row)}` : `sound,${simulatedZ(10 * row)}`;
  await openFile(page, "wide.csv", `${table("metric,z", 4000, line)}\nwide,NA`);
  await choose(page, "group_column", "metric");
  assert.deepEqual(
    (await groupRows(page)).map((row) => /Null too wide/.test(row.Warnings)),
    [false, true],
  );
  assert.doesNotMatch(await page.textContent("#warnings"), /Null too wide|Rows skipped/);
  assert.doesNotMatch(await page.textContent("#table-warnings"), /Null too wide/);
  await page.selectOption("#group", "wide");
  assert.match(await page.textContent("#warnings"), /Null too wide/);
});
