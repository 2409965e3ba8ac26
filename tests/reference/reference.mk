# make test-reference   the server against its twin on many more tables than `make test` tries

TEST_PACKAGES += python3-numpy python3-scipy
REFERENCE_SEEDS ?= 5

.PHONY: test-reference
test-reference: $(BUILD)/fiducia
	REFERENCE_SEEDS=$(REFERENCE_SEEDS) $(PYTHON) -m pytest tests/reference
