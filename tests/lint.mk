# make lint     every linter, or one of them: lint-format, lint-tidy, lint-warnings, lint-python ...
# make format   rewrite the C, C++ and JavaScript in the project's style
#
# ONLY=server, or any other start of a path, narrows them to some files.

EXTRA_PACKAGES_lint += clang-format clang-tidy flake8 mypy shellcheck yamllint $(TEST_PACKAGES)
EXTRA_PACKAGES_format += clang-format
LINTERS += lint-format lint-tidy lint-warnings lint-python lint-shell lint-yaml lint-js

FILES := $(filter $(ONLY)%,$(shell find $(wildcard core api server tests docker docs .ci *.yaml) \
             -type f -not -path '*/node_modules/*' -not -path '*/corpus/*' -not -name '*.pyc'))
C_SOURCES := $(filter %.c %.cpp,$(FILES))
scripts_in = $(shell grep -lIE -m1 '^#!/.*$(1)' $(FILES) /dev/null)
PYTHON_FILES = $(sort $(filter %.py,$(FILES)) $(call scripts_in,python))
SHELL_FILES = $(sort $(filter %.sh,$(FILES)) $(call scripts_in,sh$$))
for_any = $(if $(strip $(2)),$(1) $(2),@:)

.PHONY: lint format $(LINTERS)
lint:
	+$(MAKE) --keep-going --output-sync --silent $(LINTERS)
	@echo '# pass $(words $(LINTERS))'

format: $(if $(ONLY),,format-js)
	$(call for_any,clang-format -i,$(C_SOURCES) $(filter %.h,$(FILES)))

lint-format:
	$(call for_any,clang-format --dry-run --Werror,$(C_SOURCES) $(filter %.h,$(FILES)))

$(BUILD)/docs/%: LAYER = -Icore/include
TIDY_INPUTS := .clang-tidy $(filter %.h %.clang-tidy,$(FILES))
lint-tidy: $(C_SOURCES:%=$(BUILD)/%.tidy)
$(BUILD)/%.tidy: % $(TIDY_INPUTS)
	clang-tidy --quiet $< -- -std=$(if $(filter %.c,$<),c11,c++17) -D_GNU_SOURCE \
	    -fno-caret-diagnostics $(CPPFLAGS) $(LAYER)
	@mkdir -p $(@D) && touch $@

STRICT_OBJECTS := $(patsubst %,$(BUILD)/strict/%.o,\
                      $(basename $(filter core/% api/% server/%,$(C_SOURCES))))
lint-warnings:
	+$(call for_any,$(MAKE) BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror',$(STRICT_OBJECTS))

lint-python:
	$(call for_any,$(PYTHON) -m flake8,$(PYTHON_FILES))
	$(call for_any,$(PYTHON) -m mypy --cache-dir $(BUILD)/mypy,$(PYTHON_FILES))

lint-shell:
	$(call for_any,shellcheck,$(SHELL_FILES))

lint-yaml:
	$(call for_any,yamllint --strict,$(filter %.yaml %.yml,$(FILES)))
