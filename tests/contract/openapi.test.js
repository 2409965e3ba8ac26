// openapi.yaml passes Redocly's linter, and common generators make a client of it that compiles.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import redocly from "@redocly/openapi-core";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const SPEC = path("../../openapi.yaml");

test("openapi.yaml passes the linter", async () => {
  const config = await redocly.createConfig({
    extends: ["recommended-strict"],
    // A probe has no way to be asked wrongly.
    rules: { "operation-4xx-response": "off" },
  });
  const problems = await redocly.lint({ ref: SPEC, config });
  assert.deepEqual(
    problems.map(({ location, message }) => `${location[0].pointer}: ${message}`),
    [],
  );
});

const GENERATORS = {
  orval: ["--input", SPEC, "--output", "client.ts", "--client", "fetch"],
  oazapfts: [SPEC, "client.ts"],
};
const STRICTLY = ["--strict", "--noEmit", "--skipLibCheck", "--module", "preserve"];

const USE = `import { intervals } from "./client";
intervals({ estimate: [28, 8], se: [15, 10], method: "propagated" }, { level: 0.9 });`;

for (const [generator, words] of Object.entries(GENERATORS))
  test(`a client from ${generator} compiles, and catches a typo`, (t) => {
    const cwd = mkdtempSync(join(tmpdir(), "fiducia-client-"));
    t.after(() => rmSync(cwd, { recursive: true }));
    symlinkSync(path("node_modules"), join(cwd, "node_modules"));
    const run = (tool, ...rest) =>
      execFileSync(`node_modules/.bin/${tool}`, rest, { cwd, stdio: "pipe", encoding: "utf8" });
    const compile = (source) => {
      writeFileSync(join(cwd, "use.ts"), source);
      run("tsc", ...STRICTLY, "--target", "es2022", "use.ts");
    };
    run(generator, ...words);
    compile(USE);
    assert.throws(() => compile(USE.replace("propagated", "propogated")), { stdout: /propogated/ });
  });
