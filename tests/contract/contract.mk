# make test-openapi   lints openapi.yaml, and compiles the clients that two generators make of it

TEST_SUITES += test-openapi

tests/contract/node_modules/.package-lock.json: tests/contract/package-lock.json
	cd tests/contract && npm ci --ignore-scripts --no-audit --no-fund >&2

.PHONY: test-openapi
test-openapi: tests/contract/node_modules/.package-lock.json
	@node --test --test-reporter=tap tests/contract/openapi.test.js
