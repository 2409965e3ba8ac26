# The page and the JavaScript clients: lint, types, and tests in headless Chromium and Firefox.
JS_MODULES := tests/page/node_modules
JS_SOURCES := $(wildcard api/page/*.js tests/page/*.js docs/examples/*.js)
JS_FORMATTED := $(JS_SOURCES) $(wildcard api/page/*.css api/page/*.html docs/examples/*.ts docs/examples/*.html)
PRETTIER := $(JS_MODULES)/.bin/prettier --print-width 100 --log-level warn

# Debian's npm conflicts with other builds of Node.js, which bring their own.
TEST_PACKAGES += chromium firefox-esr nginx-light openssl $(if $(shell command -v node),,nodejs) $(if $(shell command -v npm),,npm)

.PHONY: lint-js format-js test-js screenshot

$(JS_MODULES)/.package-lock.json: tests/page/package-lock.json
	cd tests/page && npm ci --ignore-scripts --no-audit --no-fund >&2

lint-js: $(JS_MODULES)/.package-lock.json
	$(JS_MODULES)/.bin/eslint --config tests/page/eslint.config.js $(JS_SOURCES)
	$(JS_MODULES)/.bin/tsc --project tests/page
	$(PRETTIER) --check $(JS_FORMATTED)

format-js: $(JS_MODULES)/.package-lock.json
	$(PRETTIER) --write $(JS_FORMATTED)

test-js: $(BUILD)/fiducia $(JS_MODULES)/.package-lock.json
	@node --test --test-reporter=tap tests/page/*.test.js

EXTRA_PACKAGES_screenshot += $(TEST_PACKAGES) fonts-inter pngquant
screenshot: $(BUILD)/fiducia $(JS_MODULES)/.package-lock.json
	node tests/page/screenshot.js $(BUILD)/page.png
	pngquant --force --nofs --output docs/page.png $(BUILD)/page.png
