# make test             the C suites, the twin, the contract and the manual
# make test-all         those, and all that needs a browser, R, nginx or a second build
# make test-c           the cmocka programs; ONLY=core, or ONLY=core/test_sets, picks some
# make test-sanitized   the same under ASan and UBSan
# make test-python      pytest; ONLY=docs picks a folder or a file under tests/
#
# The first two end in "N passed, N failed", and ALSO=lint adds a target to them. Another .mk file
# adds to test-all with TEST_SUITES += its-target and TEST_PACKAGES += what-it-needs.

PYTHON ?= /usr/bin/python3
QUICK_SUITES := test-c test-python-quick
QUICK_PYTHON := $(wildcard tests/test_*.py) tests/reference tests/contract tests/docs
QUICK_PACKAGES := libcmocka-dev libcurl4-openssl-dev python3-pytest python3-scipy \
                  python3-jsonschema python3-yaml sqlite3 jq
TEST_PACKAGES += $(QUICK_PACKAGES)
TEST_SUITES += test-sanitized test-python-rest test-js
export FIDUCIA_BINARY = $(abspath $(BUILD)/fiducia)

# $(call variant,NAME,FLAGS) is a make command for a second build, in $(BUILD)/NAME.
variant = $(MAKE) BUILD=$(BUILD)/$(1) CFLAGS='-O1 -g -fno-omit-frame-pointer -U_FORTIFY_SOURCE $(2)'
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

# Each tests/FOLDER/test_*.c is a program, linked with its folder's other files and with its layers.
# A unit test may include its own layer's private headers.
C_TEST_FOLDERS := core api server http
$(BUILD)/tests/%: LAYER = -Iapi/include -Icore/include
$(BUILD)/tests/core/%: LAYER = $(CORE_INCLUDES) -fopenmp-simd
$(BUILD)/tests/api/%: LAYER = $(API_INCLUDES)
$(BUILD)/tests/server/%: LAYER = $(SERVER_INCLUDES)
UNDER_TEST_core := $(CORE_OBJECTS)
UNDER_TEST_api := $(API_OBJECTS) $(UNDER_TEST_core)
UNDER_TEST_server := $(filter-out %/main.o,$(SERVER_OBJECTS)) $(UNDER_TEST_api)

c_tests = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/$(1)/test_*.c))
test_support = $(filter-out $(BUILD)/tests/$(1)/test_%,$(call objects,tests/$(1)))
C_TESTS := $(foreach folder,$(C_TEST_FOLDERS),$(call c_tests,$(folder)))
C_TEST_RUNS := $(addsuffix .run,$(filter $(BUILD)/tests/$(ONLY)%,$(C_TESTS)))

$(foreach folder,$(C_TEST_FOLDERS),\
    $(eval $(call c_tests,$(folder)): $(call test_support,$(folder)) $(UNDER_TEST_$(folder))))

$(C_TESTS): %: %.o
	$(LINK) $^ $(LDLIBS) -lcmocka -lcurl $(SERVER_LIBS) $(API_LIBS) $(CORE_LIBS) -o $@

$(filter $(BUILD)/tests/http/%,$(C_TEST_RUNS)): $(BUILD)/fiducia
$(C_TEST_RUNS): %.run: %
	timeout --foreground 900 $<

.PHONY: test test-all test-c test-sanitized $(C_TEST_RUNS)
test:
	+@tests/run $(ALSO) $(QUICK_SUITES)

test-all:
	+@tests/run $(ALSO) $(QUICK_SUITES) $(TEST_SUITES)

test-c: $(C_TEST_RUNS)

test-sanitized:
	+$(call variant,sanitized,$(SANITIZERS)) test-c

.PHONY: test-python test-python-quick test-python-rest
test-python: all
	$(PYTHON) -m pytest tests/$(ONLY)

test-python-quick: all
	$(PYTHON) -m pytest $(QUICK_PYTHON)

test-python-rest: all
	$(PYTHON) -m pytest tests $(QUICK_PYTHON:%=--ignore=%)

-include $(wildcard $(BUILD)/tests/*/*.d)
