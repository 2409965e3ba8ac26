// Getting a table into the page, and what it says about it.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import {
  charts,
  choose,
  click,
  ids,
  openFile,
  paste,
  pasteAtEnd,
  sentence,
  settled,
  tableRows,
  type,
} from "./browser.js";
import { ask, assertTableShows, pageTest, service } from "./fixture.js";
import { estimates, pValues, SCHOOLS, simulatedZ, table } from "./tables.js";

pageTest("opens with the eight schools analysed", async (page) => {
  assert.equal(
    await sentence(page),
    "None of the 8 rows is a discovery at a 5% false discovery rate.",
  );
  assert.equal(await charts(page), 5);
  await assertTableShows(page, "", SCHOOLS);
});

pageTest("loads nothing from elsewhere, under a strict policy", async (page) => {
  const policy = (await page.reload()).headers()["content-security-policy"];
  assert.match(policy, /default-src '(none|self)'/);
  assert.doesNotMatch(policy, /unsafe|\*/);
  await settled(page);
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((r) => r.name),
  );
  assert.deepEqual([...new Set(loaded.map((url) => new URL(url).origin))], [service.url]);
});

pageTest("the simulated examples say so, and have discoveries", async (page) => {
  for (const [name, rows] of [
    ["40 A/B tests", "40"],
    ["6,000 genes", "6,000"],
  ]) {
    await click(page, `${name} (simulated)`);
    assert.match(await page.textContent("#source-name"), /simulated/);
    assert.match(await sentence(page), new RegExp(`^\\d+ of the ${rows} rows are discoveries`));
  }
});

pageTest("every control reaches the service", async (page) => {
  const options = { method: "mle", level: "0.8", fdr: "0.2", alternative: "greater" };
  for (const [name, value] of Object.entries(options)) await choose(page, name, value);
  await type(page, "null_value", "-2");
  await assertTableShows(page, `${new URLSearchParams(options)}&null_value=-2`, SCHOOLS);
  assert.match(await sentence(page), /at a 20% false/);
});

pageTest("the sentence counts the service's discoveries", async (page) => {
  await paste(page, estimates(400));
  const found = (await ask("lfdr", estimates(400))).rows.filter((row) => row.discovery).length;
  assert.ok(found > 20);
  assert.match(await sentence(page), new RegExp(`^${found} of the 400 rows are discoveries`));
});

pageTest("a wide null is warned of, and the empirical null reports its fit", async (page) => {
  await openFile(
    page,
    "wide.csv",
    table("z", 3000, (row) => 1.5 * simulatedZ(10 * row)),
  );
  assert.match(await page.textContent("#warnings"), /Null too wide/);
  await click(page, "Null model: Empirical", "#warnings");
  assert.match(await page.textContent("#facts"), /Fitted nullsd 1\.[45]/);
  assert.equal(await charts(page), 5);
});

pageTest("one row has a sentence and four figures", async (page) => {
  await paste(page, "estimate,se\n5,1");
  assert.match(await sentence(page), /^The one row is a discovery/);
  assert.equal(await charts(page), 4);
});

pageTest("p-values alone have rates and no intervals", async (page) => {
  await paste(page, pValues(300));
  const headings = await page.locator("#headings th").allTextContents();
  assert.deepEqual(headings, ["Id", "Discovery", "p-value", "LFDR", "q-value"]);
  assert.equal(await charts(page), 2);
});

pageTest("a skipped row keeps its place, with the reason", async (page) => {
  await paste(page, "id,estimate,se\nA,1,1\nB,NA,1\nC,3,1");
  assert.match((await tableRows(page))[1].skipped, /^Skipped: \w+/);
  assert.match(await page.textContent("#warnings"), /Rows skipped/);
  assert.match(await sentence(page), /of the 2 usable rows/);
});

pageTest("a refusal replaces the last result, until the next table", async (page) => {
  await paste(page, "id,estimate,se\nA,1,1\nB,2,oops");
  assert.match(await page.textContent("#problem"), /line 3/i);
  assert.equal(await page.locator("#sentence:visible, #results:visible").count(), 0);
  await paste(page, SCHOOLS);
  assert.equal(await page.isVisible("#problem"), false);
  assert.equal(await charts(page), 5);
});

pageTest("pasted rows join the table, and a pasted table replaces it", async (page) => {
  await pasteAtEnd(page, estimates(3));
  await pasteAtEnd(page, "x,1.5,2\r\ny,-1,2\r\n");
  assert.deepEqual(await ids(page), ["r1", "r2", "r3", "x", "y"]);
  await pasteAtEnd(page, estimates(2));
  assert.deepEqual(await ids(page), ["r1", "r2"]);
});

pageTest("a paste too long for the box is kept, and the page says so", async (page) => {
  await pasteAtEnd(page, estimates(20_000));
  assert.match(await page.innerText("#paste-note:visible"), /20,001 pasted lines are kept/);
  await pasteAtEnd(page, "x,1.5,2");
  await click(page, "Analyse");
  assert.match(await sentence(page), /of the 20,001 rows/);
  await paste(page, SCHOOLS);
  assert.equal(await page.isVisible("#paste-note"), false);
});

pageTest("a file in another encoding is read once that is chosen", async (page) => {
  await openFile(page, "prices.csv", Buffer.from("id,estimate,se\n£5 off,3,1\nB,0,1", "latin1"));
  await click(page, "Encoding: Windows-1252", "#problem");
  assert.deepEqual(await ids(page), ["£5 off", "B"]);
});

pageTest("a table too long for a browser is refused", async (page) => {
  await openFile(page, "long.csv.gz", gzipSync(`z\n${"-1\n0\n1\n".repeat(666_667)}`));
  assert.match(await page.textContent("#problem"), /up to 2,000,000 rows, .* has 2,000,001/);
});

pageTest("a dropped file and a gzipped file are read", async (page) => {
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, estimates(5));
  await settled(page);
  await assertTableShows(page, "", estimates(5));
  await openFile(page, "packed.csv.gz", gzipSync(estimates(7)));
  await assertTableShows(page, "", estimates(7));
  await openFile(page, "longer.csv.gz", gzipSync(estimates(30_000)));
  assert.equal(await page.textContent("#first-rows td"), "r1");
});

pageTest("a slow upload shows its progress, and a newer table overtakes it", async (page) => {
  const network = await page.context().newCDPSession(page);
  const slow = { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: 50_000 };
  await network.send("Network.enable");
  await network.send("Network.emulateNetworkConditions", slow);
  const buffer = Buffer.from(estimates(100_000));
  await page.setInputFiles("#file", { name: "long.csv", mimeType: "text/csv", buffer });
  await page.getByText(/^Sending, [1-9]\d?%$/).waitFor();
  await click(page, "Eight schools (Rubin, 1981)");
  assert.match(await sentence(page), /of the 8 rows/);
  assert.equal(await page.isVisible("#problem"), false);
});

pageTest("markup in an id, a header or a file name stays text", async (page) => {
  const markup = "<img src=x>";
  await openFile(page, markup, `id,estimate,se,${markup}\n${markup},3,1,0\nB,0,1,0`);
  await page.hover("#forest svg", { position: { x: 200, y: 60 } });
  for (const place of [
    "#source-name",
    "#rows",
    "#forest svg",
    "#growth h3",
    "#roles",
    "#first-rows",
    "#tooltip",
  ]) {
    assert.ok((await page.textContent(place)).includes(markup), place);
  }
  assert.equal(await page.locator('img[src="x"]').count(), 0);
});
