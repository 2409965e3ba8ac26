# The evidence in docs/operations.md. `make test-all` runs a quick slice of the Python checks;
# `make evidence` runs them all in full, one at a time.

TEST_PACKAGES += nginx-light openssl prometheus python3-yaml
PYTHON_CHECKS := check-faults check-shutdowns check-memory-cap check-replicas check-exposure \
                 check-soak
EVIDENCE := $(PYTHON_CHECKS) check-threads check-valgrind check-latency coverage
$(foreach goal,evidence $(EVIDENCE),\
    $(eval EXTRA_PACKAGES_$(goal) += $$(TEST_PACKAGES) gcovr valgrind))

operations_test = $(PYTHON) -m pytest --quiet --capture=no tests/operations/test_$(1).py

.PHONY: evidence $(EVIDENCE) fuzz-http
evidence:
	+set -e; for goal in $(EVIDENCE); do $(MAKE) $$goal; done

check-soak: export SOAK_REQUESTS = 50000
$(PYTHON_CHECKS): check-%: $(BUILD)/fiducia
	FULL=1 $(call operations_test,$(subst -,_,$*))

# A report makes the server exit with 66, which fails the test that started it.
check-threads:
	+$(call variant,tsan,-fsanitize=thread) test-c ONLY=server
	+$(call variant,tsan,-fsanitize=thread) test-c ONLY=http

check-valgrind: $(BUILD)/fiducia
	printf '#!/bin/sh\nexec valgrind %s "%s" "$$@"\n' \
	    '--quiet --fair-sched=yes --leak-check=full --error-exitcode=66' '$(abspath $<)' > $<-valgrind
	chmod +x $<-valgrind
	+$(MAKE) test-c ONLY=http FIDUCIA_BINARY=$(abspath $<-valgrind)

check-latency: $(BUILD)/fiducia
	PYTHONPATH=tests $(PYTHON) tests/operations/measure_latency.py

# Counters that threads could not disturb would make the numerical tests run for many minutes.
COVERED := $(BUILD)/coverage
coverage:
	rm -rf $(COVERED)
	+$(call variant,coverage,--coverage -DFID_ONE_TARGET) test-c
	FIDUCIA_BINARY=$(abspath $(COVERED)/fiducia) $(PYTHON) -m pytest --quiet tests/reference \
	    tests/contract tests/operations/test_faults.py
	@status=0; for layer in core api server; do \
	    echo $$layer; \
	    gcovr --filter $$layer/ --branches --fail-under-line 90 --fail-under-branch 85 \
	        --gcov-ignore-parse-errors --print-summary --output $(COVERED)/$$layer.txt \
	        $(COVERED)/$$layer || status=1; \
	done; exit $$status

# ---- The HTTP layer under libFuzzer, for FUZZ_SECONDS ----

EXTRA_PACKAGES_fuzz-http += clang libclang-rt-dev $(QUICK_PACKAGES)
$(BUILD)/tests/operations/%: LAYER = $(SERVER_INCLUDES) -Wno-unused-parameter
$(BUILD)/fuzz_http: $(BUILD)/tests/operations/fuzz_http.o $(call test_support,http) \
                    $(UNDER_TEST_server)
	$(LINK) -fsanitize=fuzzer $^ -lcmocka -lcurl $(SERVER_LIBS) $(API_LIBS) $(CORE_LIBS) -o $@

fuzz-http:
	+$(call variant,fuzz,$(FUZZ_FLAGS)) CC=clang CXX=clang++ $(BUILD)/fuzz/fuzz_http
	mkdir -p $(BUILD)/fuzz/corpus/http
	$(BUILD)/fuzz/fuzz_http -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=90 \
	    -artifact_prefix=$(BUILD)/fuzz/http- -print_final_stats=1 \
	    $(BUILD)/fuzz/corpus/http tests/operations/corpus
