// The page where an operator puts it: behind a token, a limit or a proxy.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { choose, click, openFile, startService, startSite } from "./browser.js";
import { scratch, service, withPage } from "./fixture.js";
import { estimates } from "./tables.js";

test("asks for a token when the server does, and keeps it out of the command", async (t) => {
  const token = "a-token-for-this-test-only";
  writeFileSync(join(scratch, "token"), token);
  const guarded = await startService("--token-file", join(scratch, "token"));
  t.after(guarded.stop);
  await withPage(guarded.url, async (page) => {
    for (const attempt of ["wrong", token]) {
      assert.equal(await page.isVisible("#results"), false);
      await page.fill("#token", attempt);
      await click(page, "Use this token");
    }
    assert.equal(await page.isVisible("#growth svg"), true);
    assert.equal(await page.isVisible("#token"), false);
    assert.match(await page.textContent("#curl"), /Bearer \$TOKEN"/);
  });
});

test("says when a file is over the limit, and when the server has gone", async (t) => {
  const small = await startService("--max-body", "64K");
  t.after(small.stop);
  await withPage(small.url, async (page) => {
    await openFile(page, "long.csv", estimates(10_000));
    assert.match(await page.textContent("#problem"), /too large/i);
    await small.stop();
    await choose(page, "level", "0.9");
    assert.match(await page.textContent("#problem"), /did not get through/);
  });
});

test("works behind a path prefix", async (t) => {
  const proxy = await startSite((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith("/stats/")) return outgoing.writeHead(404).end();
    const forward = (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    incoming.pipe(request(service.url + url.slice("/stats".length), { method, headers }, forward));
  });
  t.after(proxy.stop);
  await withPage(`${proxy.url}/stats/`, async (page) => {
    assert.equal(await page.isVisible("#growth svg"), true);
    assert.ok((await page.textContent("#curl")).includes(`${proxy.url}/stats/v1/intervals`));
  });
});
