// Finding and reading rows, in the table and in the forest plot.
import assert from "node:assert/strict";
import {
  choose,
  click,
  ids,
  onScreen,
  openFile,
  paste,
  PHONE,
  readChart,
  settled,
  tableRows,
} from "./browser.js";
import { ask, assertShown, numbersIn, pageTest } from "./fixture.js";
import { estimates, METRICS, simulatedZ, table } from "./tables.js";

const plotted = (page) => page.locator("#forest text.name").allTextContents();
const ticks = async (page) =>
  numbersIn((await page.locator("#forest text.tick").allTextContents()).join(" "));
const current = (page) => page.textContent('#rows [aria-current="true"] th');

/** Seconds of the page's own processor time, which a busy machine does not inflate. */
async function scriptTime(page, act) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await act();
  const { metrics } = await session.send("Performance.getMetrics");
  await session.detach();
  return metrics.find(({ name }) => name === "ScriptDuration").value;
}

pageTest("100,000 rows are sorted, searched and paged, a page at a time", async (page) => {
  await openFile(page, "long.csv", `${estimates(99_999)}\nblank,,2`);
  assert.equal(await page.textContent("#table .pager span"), "1 to 20 of 100,000");
  const z = Array.from({ length: 99_999 }, (_, row) => simulatedZ(row));
  for (const extreme of [Math.min, Math.max]) {
    await click(page, "Estimate", "#table");
    assert.equal((await ids(page))[0], `r${z.indexOf(z.reduce((a, b) => extreme(a, b))) + 1}`);
  }
  await click(page, "Id");
  await click(page, "Next", "#table");
  assert.equal((await ids(page))[0], "r20");
  await page.fill("#search", "R4321");
  assert.equal(await page.textContent("#table .pager span"), "1 to 11 of 11");
  assert.ok((await page.locator("*").count()) < 3000);
});

pageTest("sorting 100,000 shuffled ids takes a fraction of a collator's time", async (page) => {
  const id = (row) => `ENSG${String((row * 7919) % 100_000).padStart(11, "0")}`;
  const names = Array.from({ length: 100_000 }, (_, row) => id(row));
  await openFile(
    page,
    "long.csv",
    table("id,z", names.length, (row) => `${names[row]},${simulatedZ(row)}`),
  );
  const start = process.cpuUsage();
  names.sort(new Intl.Collator("en", { numeric: true }).compare);
  const collator = process.cpuUsage(start).user / 1e6;
  const seconds = await scriptTime(page, () => click(page, "Id"));
  assert.ok(seconds > 0 && seconds < 0.6 * collator, `${seconds} s against ${collator} s`);
  assert.deepEqual(await ids(page), names.slice(0, 20));
});

pageTest("the sort outlasts a change of option", async (page) => {
  await click(page, "Estimate", "#table");
  await choose(page, "level", "0.8");
  assert.deepEqual(await ids(page), [..."CEFDBHGA"]);
});

pageTest("an exact match comes first, from any group, and choosing it shows it", async (page) => {
  await paste(page, METRICS);
  await choose(page, "group_column", "metric");
  await click(page, "sales", "#overview");
  await page.fill("#search", "g1");
  const [first] = await tableRows(page);
  assert.deepEqual([first.id, first.group], ["g1", "clicks"]);
  await click(page, "g1", "#rows");
  assert.equal(await page.inputValue("#group"), "clicks");
  assert.match(await page.textContent("#tooltip"), /^g1\n/);
  assert.ok(await onScreen(page, "#forest .cursor"));
});

pageTest("digits follow the row's precision", async (page) => {
  await paste(page, "id,estimate,se\nA,1004.4,0.1\nB,1001.2,0.1\nC,999.7,0.1\nD,1002.345,30");
  const shown = (await tableRows(page)).map((row) => row.estimate);
  assert.deepEqual(shown.slice(0, 3).flatMap(numbersIn), [1004.4, 1001.2, 999.7]);
  assert.match(shown[3], /^1,002(\.3)?$/);
  assert.ok(Math.min(...(await ticks(page))) > 900);
});

const longId = (row) =>
  `checkout_experiment_2024_${["us", "de", "fr"][row % 3]}_all_visitors_on_variant_${Math.floor(row / 3)}_revenue_per_user`;

pageTest(
  "on a phone, long ids stay distinct and in place, and a tap shows values",
  async (page) => {
    await paste(
      page,
      table("id,estimate,se", 12, (row) => `${longId(row)},${simulatedZ(row)},1`),
    );
    assert.equal(new Set(await ids(page)).size, 12);
    assert.equal(new Set(await plotted(page)).size, 12);
    await page.locator("#rows tr").first().scrollIntoViewIfNeeded();
    assert.ok(await onScreen(page, "#rows [data-column=estimate]"));
    await page.$eval("#table .scroll", (frame) => (frame.scrollLeft = frame.scrollWidth));
    assert.ok((await onScreen(page, "#rows th")) && (await onScreen(page, "#rows td:last-child")));
    await page.tap("#forest svg", { position: { x: 200, y: 150 } });
    await settled(page);
    assert.match(await page.textContent("#tooltip:visible"), /^checkout.*\nEstimate: /);
  },
  PHONE,
);

pageTest(
  "the keyboard's cursor stays on screen, and keeps its place after Enter",
  async (page) => {
    await paste(page, estimates(200));
    const names = await plotted(page);
    await readChart(page, "forest", "End", "ArrowUp");
    assert.ok((await onScreen(page, "#forest .cursor")) && (await onScreen(page, "#tooltip")));
    await page.keyboard.press("Enter");
    await settled(page);
    assert.equal(await current(page), names[38]);
    assert.equal(await page.textContent("#growth h3"), `${names[38]}, as the table grows`);
    await page.keyboard.press("ArrowUp");
    assert.equal((await page.textContent("#tooltip:visible")).match(/^\w+/)[0], names[37]);
  },
  { viewport: { width: 1360, height: 500 } },
);

pageTest("the forest plot puts the raw and shrunk values where its axis says", async (page) => {
  const body = "id,estimate,se\nA,6,3\nB,-2,3\nC,1,3";
  await paste(page, body);
  const { at, places } = await page.$eval("#forest svg > g:last-of-type", (panel) => ({
    at: Object.fromEntries(
      [...panel.querySelectorAll(".tick")].map((text) => [
        text.textContent,
        text.x.baseVal[0].value,
      ]),
    ),
    places: [
      ...["circle.hollow", "circle.solid"].map((dot) => panel.querySelector(dot).cx.baseVal.value),
      ...[...panel.querySelector("polyline.medium").points].map(({ x }) => x),
    ],
  }));
  const { estimate, shrunk, lower, upper } = (await ask("intervals?fields=all", body)).rows[0];
  const values = places.map((x) => ((10 * (x - at[0])) / (at[10] - at[0])).toFixed(1));
  assertShown(values.join(" "), [estimate, shrunk, lower, upper]);
});

pageTest("an extreme row is written at the edge, and drawn in full once chosen", async (page) => {
  await paste(page, `${estimates(30)}\nfar,400,2`);
  assert.ok(Math.max(...(await ticks(page))) < 30);
  assert.match(await page.textContent("#forest text.gain"), /^\d{3}\.\d \(39\d\.\d to 40\d\.\d\)$/);
  await click(page, "far");
  assert.ok(Math.max(...(await ticks(page))) >= 400);
  assert.equal(await page.locator("#forest text.gain").count(), 0);
});

pageTest("the forest plot opens on the strongest rows, and pages through all", async (page) => {
  await paste(page, estimates(100));
  const seen = await plotted(page);
  assert.ok((await ids(page)).every((id) => seen.includes(id)));
  for (let turn = 0; turn < 2; turn++) {
    await click(page, "Next", "#forest");
    seen.push(...(await plotted(page)));
  }
  assert.equal(new Set(seen).size, 100);
  await page.getByLabel("Rows to plot").selectOption("gain");
  const { rows } = await ask("intervals?fields=estimate,discovery", estimates(100));
  const gains = rows.filter((row) => row.discovery && row.estimate > 0).map(({ id }) => id);
  assert.deepEqual((await plotted(page)).sort(), gains.sort());
});
