// The example clients that need a browser or Node.js. The others are in tests/clients.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { startService, startSite } from "./browser.js";
import { ask, browser, scratch, service } from "./fixture.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const example = (name) => readFileSync(path(`../../docs/examples/${name}`), "utf8");

async function expectedLines(query = "") {
  const { rows } = await ask(`intervals?${query}`, "id,estimate,se\nA,28,15\nB,8,10\nC,-3,16");
  return rows.map(({ id, lower, upper }) => `${id}: ${lower.toFixed(1)} to ${upper.toFixed(1)}`);
}

test("a dashboard on another origin gets its answer, if that origin is allowed", async (t) => {
  const site = await startSite((request, response) => {
    const target = request.url === "/allowed" ? allowing : service;
    response.end(example("dashboard.html").replace("http://localhost:8080", target.url));
  });
  t.after(site.stop);
  const allowing = await startService("--cors-origin", site.url);
  t.after(allowing.stop);
  const page = await browser.newPage();
  const listed = async (name) => {
    await page.goto(`${site.url}/${name}`);
    await page.waitForSelector("li");
    return (await page.locator("li").allTextContents()).slice(0, 3);
  };
  assert.deepEqual(await listed("allowed"), await expectedLines());
  assert.match((await listed("refused"))[0], /^Failed/);
});

test("TypeScript generated from the served spec compiles, runs and catches a typo", async () => {
  const env = { ...process.env, FIDUCIA_URL: service.url };
  const run = (command, ...words) =>
    execFileSync(command, words, { cwd: scratch, env, stdio: "pipe", encoding: "utf8" });
  const compile = (source) => {
    writeFileSync(join(scratch, "client.ts"), source);
    run("node_modules/.bin/tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "client.ts");
  };
  symlinkSync(path("node_modules"), join(scratch, "node_modules"));
  writeFileSync(join(scratch, "package.json"), '{"type": "module"}');
  run("node_modules/.bin/openapi-typescript", `${service.url}/openapi.yaml`, "-o", "schema.d.ts");
  compile(example("client.ts"));
  assert.deepEqual(
    run("node", "client.js").trim().split("\n"),
    await expectedLines("method=propagated"),
  );
  const misspelt = example("client.ts").replace('"propagated"', '"propogated"');
  assert.throws(() => compile(misspelt), { stdout: /propogated/ });
});
