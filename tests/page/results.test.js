// The figures of the fit, and taking results away.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  PHONE,
  choose,
  click,
  downloaded,
  openFile,
  paste,
  readChart,
  settled,
  type,
} from "./browser.js";
import { ask, assertShown, numbersIn, pageTest, scratch } from "./fixture.js";
import { estimates, SCHOOLS, simulatedZ, table } from "./tables.js";

const METHODS = ["propagated", "elfdr", "limit", "mle", "confidence"];
const ground = (page) => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);

async function assertGrowthShows(tooltip, query, body, row) {
  const lines = tooltip.split("\n").slice(1);
  for (const [index, method] of METHODS.entries()) {
    const { lower, upper } = (await ask(`intervals?method=${method}&${query}`, body)).rows[row];
    assertShown(lines[index], [lower, upper]);
  }
}

pageTest("the paper's Figure 1 is drawn for site B", async (page) => {
  await type(page, "locations", "2");
  await type(page, "limit_level", "0.75");
  await click(page, "B");
  assert.equal(await page.textContent("#growth h3"), "B, as the table grows");
  await readChart(page, "growth", "Home");
  for (let size = 2; size <= 8; size++) {
    const sites = SCHOOLS.split("\n", size + 1).join("\n");
    const tooltip = await readChart(page, "growth", "ArrowRight");
    await assertGrowthShows(tooltip, "locations=2&limit_level=0.75", sites, 1);
  }
});

pageTest("a row of t statistics grows to the whole table's limits", async (page) => {
  const body = table("id,t,df", 400, (row) => `r${row},${1.2 * simulatedZ(row)},${5 + (row % 7)}`);
  await paste(page, body);
  for (const nullModel of ["theoretical", "empirical"]) {
    const [chosen] = numbersIn(await page.textContent("#growth h3"));
    const tooltip = await readChart(page, "growth", "End");
    await assertGrowthShows(tooltip, `null_model=${nullModel}`, body, chosen);
    await choose(page, "null_model", "empirical");
  }
});

pageTest("the growth plot says where it stops", async (page) => {
  await openFile(page, "long.csv", estimates(10_500));
  assert.match(await page.textContent("#growth figcaption"), /stopping at 10,000 of the 10,500/);
});

pageTest("the point masses of π0 are those of the fit", async (page) => {
  const { pi0 } = await ask("fit", SCHOOLS);
  const key = await page.getByText(/^Mass /).textContent();
  const percent = (mass) => Math.round(100 * mass);
  assert.equal(key, `Mass ${percent(pi0.mass_at_0)}% at 0, ${percent(pi0.mass_at_1)}% at 1`);
});

pageTest("the mixture's curve encloses the area of the histogram", async (page) => {
  await openFile(page, "long.csv", estimates(2000));
  const [bars, curve] = await page.$eval("#mixture svg", (chart) => {
    const boxes = [...chart.querySelectorAll("g:has(polyline) rect")].map((bar) => bar.getBBox());
    const points = [...chart.querySelector("polyline.fitted").points];
    const foot = boxes[0].y + boxes[0].height;
    return [
      boxes.reduce((sum, { height }) => sum + height * (boxes[1].x - boxes[0].x), 0),
      points.slice(1).reduce((sum, { x, y }, at) => sum + (x - points[at].x) * (foot - y), 0),
    ];
  });
  assert.ok(Math.abs(curve / bars - 1) < 0.03, `${curve} against ${bars}`);
});

pageTest("the curl command gives the file that the page downloads", async (page) => {
  const awkward = "it's $HOME `x`.csv";
  writeFileSync(join(scratch, awkward), estimates(50));
  await choose(page, "level", "0.9");
  const sources = [
    () => paste(page, "id,z\nit's,1\n$HOME,2"),
    () => openFile(page, awkward, estimates(50)),
  ];
  for (const load of sources) {
    await load();
    const { text } = await downloaded(page, page.locator("#download"));
    const command = await page.textContent("#curl");
    assert.match(text, /^id,estimate,/);
    assert.match(command, /level=0\.9&/);
    assert.equal(
      execFileSync("sh", ["-c", command], { cwd: scratch, stdio: "pipe" }).toString(),
      text,
    );
  }
});

pageTest("every saved chart is valid XML, and says what it shows", async (page) => {
  await openFile(page, "trial.csv", `${estimates(300)}\n<a>&\u0001\uffff,12,2`);
  await choose(page, "level", "0.9");
  await page.click("#rows button:has-text('<a>')");
  await settled(page);
  const words = {};
  for (const figure of await page.locator("figure:visible").all()) {
    const { name, text } = await downloaded(page, figure.getByText("Save SVG"));
    words[name] = await page.evaluate((xml) => {
      const parsed = new DOMParser().parseFromString(xml, "image/svg+xml");
      return parsed.querySelector("parsererror") ? "" : parsed.documentElement.textContent;
    }, text);
    assert.ok(
      words[name].includes(`trial.csv; Level: 90%. ${await page.textContent("#sentence")}`),
      name,
    );
    assert.match(text, /<polyline [^>]*fill="none" stroke="rgb\(/);
  }
  assert.match(words["forest.svg"], /^How large each effect is.*Numbers 1 to 40, .* of 301 rows/);
  assert.match(words["growth.svg"], /^<a>&.., as the table grows/);
});

pageTest("the theme follows the system, and can be switched", async (page) => {
  const light = await ground(page);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await ground(page), light);
  await click(page, "Light or dark");
  assert.equal(await ground(page), light);
});

pageTest(
  "on a phone nothing overflows the page, and labels neither leave their chart nor collide",
  async (page) => {
    const long = "W".repeat(150);
    for (const scale of [1, 1e-9, 1e5]) {
      await paste(
        page,
        table("id,estimate,se", 30, (row) => `${long}${row},${scale * simulatedZ(row)},${scale}`),
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      const outside = await page.$$eval("svg text", (texts) =>
        texts.flatMap((text) => {
          const [own, chart] = [text, text.ownerSVGElement].map((each) =>
            each.getBoundingClientRect(),
          );
          return own.width && (own.left < chart.left - 1 || own.right > chart.right + 1)
            ? [text.textContent]
            : [];
        }),
      );
      assert.deepEqual(outside, []);
      const ticks = await page.$$eval("#forest text.tick", (texts) =>
        texts.map((text) => text.getBoundingClientRect()),
      );
      assert.ok(ticks.slice(1).every(({ left }, before) => left > ticks[before].right));
    }
  },
  PHONE,
);

pageTest("numbers and ticks read well at every size", async (page) => {
  const shown = await page.evaluate(async () => {
    const { measured, number, percent } = await import("./page/format.js");
    const { linearAxis } = await import("./page/axis.js");
    const ticks = (...values) =>
      linearAxis("", values)
        .ticks.map(({ text }) => text)
        .join(" ");
    return [
      [-0, -1.2345e-120, 0.99996, 123456, null].map((value) => number(value)).join(" "),
      [0, 0.0004, 0.5, 0.9997, 1].map(percent).join(" "),
      [
        [1000.214, 0.1],
        [-0.001, 2],
        [1.23456e-9, 1e-11],
        [123456789, 5e4],
      ]
        .map(([value, error]) => measured(value, error))
        .join(" "),
      ticks(-0.3, 0.3),
      ticks(0, 1e-9),
    ];
  });
  assert.deepEqual(shown, [
    "0 −1.23e−120 1 123,000 –",
    "0% 0.04% 50% 99.97% 100%",
    "1,000.21 0.0 1.235e−9 1.23457e8",
    "−0.3 −0.2 −0.1 0 0.1 0.2 0.3",
    "0 2e−10 4e−10 6e−10 8e−10 1e−9",
  ]);
});
