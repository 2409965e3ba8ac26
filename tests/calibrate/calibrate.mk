# make calibrate          the tables behind docs/calibration.md; SEED=2 draws other data
# make calibrate-ashr     only the part beside ashr, which needs an R that has it: RSCRIPT=...
# make test-calibration   a slice of the same, for `make test`

QUICK_SUITES += test-calibration
RSCRIPT ?= Rscript

CALIBRATE := $(BUILD)/tests/calibrate
SIMULATION := $(addprefix $(CALIBRATE)/,cell.o measures.o populations.o summaries.o targets.o) \
              $(BUILD)/libfiducia.a

$(CALIBRATE)/calibrate $(CALIBRATE)/beside_ashr: %: %.o $(CALIBRATE)/report.o $(SIMULATION)
	$(LINK) $^ $(CORE_LIBS) -o $@

$(CALIBRATE)/test_calibration: %: %.o $(SIMULATION)
	$(LINK) $^ -lcmocka $(CORE_LIBS) -o $@

.PHONY: calibrate calibrate-ashr test-calibration
calibrate: $(CALIBRATE)/calibrate calibrate-ashr
	@$< $(SEED)

calibrate-ashr: $(CALIBRATE)/beside_ashr
	@if $(RSCRIPT) -e 'library(ashr)' >/dev/null 2>&1; \
	then $< ask | $(RSCRIPT) tests/calibrate/ashr.R | $< judge; \
	else echo "ashr is left out, since $(RSCRIPT) cannot load it."; fi

test-calibration: $(CALIBRATE)/test_calibration
	$<
