// Lints openapi.yaml with Redocly's recommended rules, examples included.
const assert = require("node:assert/strict");
const { createRequire } = require("node:module");
const { join } = require("node:path");
const { test } = require("node:test");

const requireTool = createRequire(join(__dirname, "../page/"));
const { createConfig, lint } = requireTool("@redocly/openapi-core");

test("openapi.yaml passes the linter", async () => {
  const config = await createConfig({
    extends: ["recommended-strict"],
    // A probe has no way to be asked wrongly.
    rules: { "operation-4xx-response": "off" },
  });
  const problems = await lint({ ref: join(__dirname, "../../openapi.yaml"), config });
  assert.deepEqual(
    problems.map(({ location, message }) => `${location[0].pointer}: ${message}`),
    [],
  );
});
