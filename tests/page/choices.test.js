// Choosing columns and options: being asked for them, and how long they last.
import assert from "node:assert/strict";
import {
  choose,
  click,
  ids,
  openFile,
  paste,
  sentence,
  settled,
  tableRows,
  type,
} from "./browser.js";
import { assertTableShows, pageTest } from "./fixture.js";
import { estimates, METRICS, pValues, SCHOOLS, simulatedZ, table } from "./tables.js";

const picked = (page, role) => page.textContent(`select[name="${role}_column"] option:checked`);
const asked = (page) => page.textContent("#question:visible option:checked");
const settings = (page) => page.locator(".setting").allTextContents();

const significant = (sign) =>
  table(
    "id,z",
    300,
    (row) => `r${row},${sign * (row % 2 ? 1 : -1) * (1.96 + Math.abs(simulatedZ(10 * row)))}`,
  );

pageTest("a lacking column is asked for, above the table's first rows", async (page) => {
  await paste(page, `A title\n${SCHOOLS.replace("estimate,se", 'estimate,"wobble, rough"')}`);
  assert.equal(await asked(page), "Std. error");
  assert.deepEqual(await page.locator("#question tbody tr:first-child td").allTextContents(), [
    "A",
    "28",
    "15",
  ]);
  assert.deepEqual(await page.locator("#roles select:visible option:checked").allTextContents(), [
    "id",
    "Not used",
    "estimate",
  ]);
  await click(page, "wobble, rough", "#question");
  await assertTableShows(page, "", SCHOOLS);
  assert.equal(await page.isVisible("#question"), false);
});

pageTest("an analyst's table of lifts is read as it stands, in its own units", async (page) => {
  await paste(page, "Test, Lift, Std Error\nBlue button, 4.41%, 0.95%\nNew logo, -0.30%, 1.20%");
  const [first] = await tableRows(page);
  assert.deepEqual([first.id, first.estimate, first.discovery], ["Blue button", "4.41%", "Gain"]);
});

pageTest("a table with one row an arm asks which is the control", async (page) => {
  await paste(page, "experiment,arm,users,conversions\nx,A,9000,450\nx,B,9000,560\nx,C,9000,440");
  await click(page, "Control arm", "#problem");
  for (const key of ["A", "Enter"]) await page.keyboard.press(key);
  await settled(page);
  assert.deepEqual(
    (await tableRows(page)).map((row) => [row.id, row.discovery]),
    [
      ["x, A", undefined],
      ["x, B", "Gain"],
      ["x, C", "No"],
    ],
  );
});

pageTest("a table with no known header is asked for one column at a time", async (page) => {
  await paste(page, SCHOOLS.replace("estimate,se", "alpha,wobble"));
  assert.equal(await asked(page), "Estimate");
  await click(page, "alpha", "#question");
  await click(page, "wobble", "#question");
  await assertTableShows(page, "", SCHOOLS);
});

pageTest("messages speak of the page's controls, and not of the API", async (page) => {
  const bodies = [
    "",
    "just words",
    "a,b\n1,2",
    "id,t\na,1",
    "p,pval\n0.1,0.2",
    "z\n1\nNA",
    "z\n1",
    significant(1),
  ];
  for (const body of bodies) {
    await openFile(page, "table.csv", body);
    const said = (await page.locator(".notice:visible").allTextContents()).join(" ");
    assert.notEqual(said, "", body);
    assert.doesNotMatch(said, /curl|JSON|body|`|\w_\w|--|Content-/);
  }
});

pageTest("the columns that were read are shown, and can be dropped", async (page) => {
  await paste(page, "gene,logFC,lfcSE,pvalue\na,1,1,0.3173\nb,3,1,0.0027");
  assert.deepEqual([await picked(page, "id"), await picked(page, "estimate")], ["gene", "logFC"]);
  assert.match(await page.textContent("#reading"), /logFC.*lfcSE/);
  assert.equal(await page.textContent("#first-rows th:nth-child(3)"), "Std. errorlfcSE");
  await choose(page, "estimate_column", { label: "None" });
  assert.equal(await picked(page, "p"), "pvalue");
  assert.equal(await page.isVisible("#forest"), false);
});

pageTest("a likely group is offered, but not a verdict or an allele", async (page) => {
  const line = (row) => `r${row},${simulatedZ(row)},${row % 2 ? "yes" : "no"},${"ACGT"[row % 4]}`;
  await paste(page, table("id,z,significant,A1", 40, line));
  assert.equal(await page.isVisible("#group-offer"), false);
  await paste(page, METRICS.replace("metric", "what we measured"));
  await click(page, "Analyse by what we measured");
  assert.match(await page.textContent("#overall"), /^3 groups by what we measured/);
});

pageTest("chosen columns last while the headers stay the same", async (page) => {
  await paste(page, METRICS);
  await choose(page, "group_column", "metric");
  await click(page, "Analyse");
  await paste(page, `${METRICS}\nlate,sales,0.5,1`);
  await openFile(page, "next-week.tsv", METRICS.replaceAll(",", "\t"));
  assert.equal(await picked(page, "group"), "metric");
  assert.match(await sentence(page), /of the 60 rows/);
  await paste(page, estimates(5));
  assert.equal(await page.isVisible("#overview"), false);
  assert.equal((await ids(page)).length, 5);
});

pageTest(
  "an option that describes a table ends with it, and a set one is in view",
  async (page) => {
    await choose(page, "level", "0.9");
    await paste(page, significant(1));
    assert.match(await page.textContent("#problem"), /^Filtered input/);
    await type(page, "p_max", "0.05");
    await page.click("#options summary");
    await click(page, "Analyse");
    assert.deepEqual(await settings(page), ["Level: 90%", "Cut at p: 0.05"]);
    await paste(page, significant(-1));
    assert.match(await page.textContent("#problem:visible"), /^Filtered input/);
    assert.match(await page.textContent("#reset-note:visible"), /Cut at p: 0\.05\.$/);
    assert.equal(await page.inputValue("[name=level]"), "0.9");
  },
);

pageTest("a side cannot be picked from two-sided p-values", async (page) => {
  await choose(page, "alternative", "greater");
  for (const body of ["id,logFC,p\nwinner,2,0.0001\nloser,-2,0.0001\nflat,0.1,0.8", pValues(50)]) {
    await paste(page, body);
    assert.doesNotMatch(await page.textContent("#curl"), /alternative/);
    assert.equal(await page.getByLabel("Sidedness").isVisible(), false);
    assert.equal(await page.getByLabel("Kind of p").isVisible(), true);
  }
  await paste(page, "id,estimate,se,p\nwinner,4,1,0.00006\nloser,-4,1,0.00006\nflat,0.25,1,0.8");
  await choose(page, "alternative", "greater");
  assert.deepEqual(
    (await tableRows(page)).map((row) => row.discovery),
    ["Gain", "No", "No"],
  );
});

pageTest("number fields take what tables take", async (page) => {
  for (const [typed, plain] of [
    ["0,5", "0.5"],
    ["−1", "-1"],
    ["+2", "2"],
  ]) {
    await type(page, "null_value", typed);
    assert.ok((await page.textContent("#curl")).includes(`null_value=${plain}&`), typed);
  }
  await type(page, "locations", "1,5; 3");
  await type(page, "limit_level", "75%");
  assert.match(await page.textContent("#curl"), /locations=1\.5,3&limit_level=0\.75&/);
  await type(page, "null_value", "1,234");
  assert.match(await page.textContent("#problem"), /Null value, "1,234" has a comma/);
});
