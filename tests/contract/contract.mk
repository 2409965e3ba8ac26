# openapi.yaml: its lint, and real replies and the C tables held against it.

TEST_SUITES += test-openapi

# The linter is the one that the TypeScript generator of the page's tests brings.
.PHONY: test-openapi
test-openapi: tests/page/node_modules/.package-lock.json
	@node --test --test-reporter=tap tests/contract/openapi.test.js
