# The evidence in docs/operations.md. `make test` runs a quick slice of most; `make evidence` runs
# them all in full, one at a time.

TEST_PACKAGES += nginx-light openssl prometheus python3-yaml
EVIDENCE := check-threads check-allocations check-shutdowns check-memory-cap check-replicas \
            check-exposure check-soak check-latency coverage
$(foreach goal,evidence $(EVIDENCE),$(eval EXTRA_PACKAGES_$(goal) += $$(TEST_PACKAGES) gcovr))

operations_test = $(PYTHON) -m pytest --quiet --capture=no tests/operations/test_$(1).py

.PHONY: evidence $(EVIDENCE)
evidence:
	+set -e; for goal in $(EVIDENCE); do $(MAKE) $$goal; done

check-soak: export SOAK_SECONDS = 300
check-allocations check-shutdowns check-memory-cap check-replicas check-exposure check-soak: \
check-%: $(BUILD)/fiducia
	FULL=1 $(call operations_test,$(subst -,_,$*))

# A report makes the server exit with 66, which fails the test that started it.
check-threads:
	+$(call variant,tsan,-fsanitize=thread) $(BUILD)/tsan/fiducia
	+$(call variant,tsan,-fsanitize=thread) test-c ONLY=server
	FIDUCIA_BINARY=$(abspath $(BUILD)/tsan/fiducia) SOAK_SECONDS=30 $(call operations_test,soak)

check-latency: $(BUILD)/fiducia
	PYTHONPATH=tests $(PYTHON) tests/operations/measure_latency.py

COVERED := $(BUILD)/coverage
coverage:
	rm -rf $(COVERED)
	+$(call variant,coverage,--coverage -fprofile-update=atomic) test-c
	FIDUCIA_BINARY=$(abspath $(COVERED)/fiducia) $(PYTHON) -m pytest --quiet tests/reference tests/contract
	@status=0; for layer in core api server; do \
	    gcovr --filter $$layer/ --fail-under-line 90 --output $(COVERED)/$$layer.txt \
	        $(COVERED)/$$layer || status=1; \
	    awk '/^TOTAL/ {print "'$$layer':", $$4, "of", $$2, "lines"}' $(COVERED)/$$layer.txt; \
	done; exit $$status
