// The page where an operator puts it: behind a token, a limit or a proxy.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import {
  choose,
  click,
  downloaded,
  openFile,
  sentence,
  startService,
  startSite,
} from "./browser.js";
import { pageTest, scratch, service, withPage } from "./fixture.js";
import { startNginx } from "./nginx.js";
import { estimates } from "./tables.js";

test("asks for a token when the server does, and keeps it out of the command", async (t) => {
  const token = "a-token-for-this-test-only";
  writeFileSync(join(scratch, "token"), token);
  const guarded = await startService("--token-file", join(scratch, "token"));
  t.after(guarded.stop);
  await withPage(guarded.url, async (page) => {
    for (const [attempt, said] of [
      ["wrong", /needs a token/],
      [token, /did not accept that token/],
    ]) {
      assert.match(await page.textContent("#problem"), said);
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
    assert.match(await page.textContent("#problem"), /too large.*Try a shorter table/i);
    assert.doesNotMatch(await page.textContent("#problem"), /body|--/);
    await small.stop();
    await choose(page, "level", "0.9");
    assert.match(await page.textContent("#problem"), /did not get through/);
  });
});

pageTest("a failed analysis, figure or download can be tried again", async (page) => {
  const failing = async (pattern, act, place) => {
    await page.route(pattern, (route) => route.abort());
    await act();
    await page.locator(place).getByText("Try again").waitFor();
    await page.unroute(pattern);
  };
  await failing("**/v1/fit?*", () => choose(page, "level", "0.9"), "#problem");
  await click(page, "Try again");
  assert.equal(await page.isVisible("#problem"), false);
  await failing(/method=mle/, () => click(page, "A"), "#growth");
  await click(page, "Try again");
  assert.equal(await page.isVisible("#growth svg"), true);
  await failing("**/v1/intervals?*", () => page.click("#download"), "#problem");
  assert.match((await downloaded(page, page.getByText("Try again"))).text, /^id,estimate/);
  assert.equal(await page.isVisible("#problem"), false);
});

test("works behind the nginx configuration that is shipped", async (t) => {
  const replica = await startService();
  t.after(replica.stop);
  const nginx = await startNginx(scratch, [service.url, replica.url]);
  t.after(nginx.stop);
  const steps = async (page) => {
    await openFile(page, "long.csv", `${estimates(80_000)}\nblank,,2`);
    assert.match(await sentence(page), /^[\d,]+ of the 80,000 usable rows are discoveries/);
    assert.equal(await page.isVisible("#growth svg"), true);
    const { text } = await downloaded(page, page.locator("#download"));
    assert.equal(text.trim().split("\n").length, 80_002);
  };
  await withPage(nginx.url, steps, { ignoreHTTPSErrors: true });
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
