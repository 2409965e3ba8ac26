// What the page says of a table as a whole, and of each of its groups.
import assert from "node:assert/strict";
import {
  choose,
  click,
  downloaded,
  openFile,
  paste,
  readChart,
  sentence,
  tableRows,
  type,
} from "./browser.js";
import { ask, assertShown, assertTableShows, pageTest } from "./fixture.js";
import { estimates, METRICS, simulatedZ, table } from "./tables.js";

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

pageTest("the total stands beside the raw sum, for the table and for each group", async (page) => {
  await paste(page, METRICS);
  for (const kind of ["losses", "gains"]) {
    await choose(page, "total", kind);
    const { total } = await ask(`intervals?total=${kind}`, METRICS);
    const shown = [
      ...(await fact(page, `Total of ${total.n} ${kind}`)),
      (await fact(page, "Raw total"))[0],
    ];
    assertShown(shown.join(" "), [total.estimate, 95, total.lower, total.upper, total.raw]);
  }
  await choose(page, "group_column", "metric");
  const [{ total, effects }] = (await ask("fit?total=gains&group_column=metric", METRICS)).groups;
  const [clicks] = await groupRows(page);
  assertShown(clicks["Total of gains"], [total.estimate, total.lower, total.upper]);
  assertShown(clicks["Mean effect"], [
    effects.mean.estimate,
    effects.mean.lower,
    effects.mean.upper,
  ]);
});

pageTest(
  "the true effects are drawn with their band, under the default method alone",
  async (page) => {
    await paste(page, estimates(100));
    const { density, sd } = (await ask("fit", estimates(100))).effects;
    const tooltip = await readChart(page, "effects", "Home", "ArrowRight");
    assertShown(
      tooltip,
      ["x", "estimate", "lower", "upper"].map((curve) => density[curve][1]),
    );
    assertShown((await page.textContent("#effects figcaption")).match(/sd .*?\)/)[0], [
      sd.estimate,
      sd.lower,
      sd.upper,
    ]);
    assert.equal(await page.locator("#effects polygon.band").count(), 1);
    for (const method of ["propagated", "confidence"]) {
      await choose(page, "method", method);
      assert.equal(await page.locator("#effects:visible, #total:visible").count(), 0);
      assert.equal(await page.isVisible("#forest svg"), true);
    }
  },
);

const RATIOS = "id,OR,se\nA,0.72,0.1\nB,1.1,0.2\nC,3.5,0.3\nD,0.3,0.5";

pageTest("ratios are shown as ratios, in the table, the plots and the download", async (page) => {
  await paste(page, RATIOS);
  const [first] = await tableRows(page);
  assert.deepEqual([Number(first.estimate), first.discovery], [0.72, "Loss"]);
  await assertTableShows(page, "scale=ratio", RATIOS);
  assert.match(await page.textContent("#curl"), /scale=ratio/);
  const at = await page.$$eval("#forest text.tick", (texts) =>
    Object.fromEntries(texts.map((text) => [text.textContent, text.x.baseVal[0].value])),
  );
  assert.ok(Math.abs(at[2] - at[1] - (at[1] - at[0.5])) < 0.01, "halving is as long as doubling");
  await click(page, "A");
  const { lower, upper } = (await ask("intervals?method=propagated&scale=ratio", RATIOS)).rows[0];
  assertShown((await readChart(page, "growth", "End")).split("\n")[1], [lower, upper]);
  await type(page, "null_value", "1,5");
  await assertTableShows(page, "scale=ratio&null_value=1.5", RATIOS);
  await choose(page, "scale", "log");
  await assertTableShows(page, "scale=log", RATIOS);
});

pageTest("a ratio whose limit is past any number leaves the other rows readable", async (page) => {
  await paste(page, `${RATIOS}\nE,0.0003,800`);
  assert.match((await tableRows(page))[4].ci_lower, /^0 to ∞$/);
  await click(page, "E");
  assert.match(await page.textContent("#growth figcaption"), /too wide to draw/);
});

pageTest("the A/B example starts from counts, and shows lifts in per cent", async (page) => {
  await click(page, "40 A/B tests (simulated)");
  const { text } = await downloaded(page, page.locator("#save-input"));
  assert.match(
    text,
    /^experiment,successes,trials,control_successes,control_trials\nTest 01(,\d+){4}\n/,
  );
  await assertTableShows(page, "", text, 100);
  assert.match((await fact(page, "Total of"))[0], /^\+[\d.]+%$/);
});

pageTest("columns that disagree give rates, and say why there are no intervals", async (page) => {
  await paste(
    page,
    table("id,estimate,se,p", 60, (row) => `r${row},${simulatedZ(row)},1,${(row + 0.5) / 60}`),
  );
  assert.match(await page.textContent("#warnings"), /No intervals/);
  assert.deepEqual(Object.keys((await tableRows(page))[0]), [
    "id",
    "discovery",
    "p",
    "lfdr",
    "q_value",
  ]);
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
