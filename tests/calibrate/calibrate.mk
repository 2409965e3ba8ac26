# make calibrate          the tables of docs/calibration.md; SEED=2 draws other data
# make test-calibration   a slice of the same, for `make test`

TEST_SUITES += test-calibration

CALIBRATE := $(BUILD)/tests/calibrate
SIMULATION := $(addprefix $(CALIBRATE)/,cell.o measures.o populations.o targets.o) \
              $(BUILD)/libfiducia.a

$(CALIBRATE)/calibrate: %: %.o $(CALIBRATE)/report.o $(SIMULATION)
	$(LINK) $^ $(CORE_LIBS) -o $@

$(CALIBRATE)/test_calibration: %: %.o $(SIMULATION)
	$(LINK) $^ -lcmocka $(CORE_LIBS) -o $@

.PHONY: calibrate test-calibration
calibrate: $(CALIBRATE)/calibrate
	@$< $(SEED)

test-calibration: $(CALIBRATE)/test_calibration
	$<
