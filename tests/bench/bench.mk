# make bench   times the server and the alternatives; docs/performance.md has the method
#
# ONLY="sweep memory" picks sections. ROWS=8,6000 and MATCH=gzip narrow them. SEED=2 changes the
# data, BUDGET=2 spends longer on each figure, and CLOCK=cpu suits a busy machine. RSCRIPT names an
# R that has locfdr and ashr, and BASELINE another build for ONLY=baseline.

EXTRA_PACKAGES_bench := python3-scipy python3-statsmodels python3-fastapi python3-uvicorn \
                        python3-uvloop python3-httptools r-bioc-qvalue r-cran-fdrtool wrk

$(BUILD)/tests/bench/floor: $(BUILD)/tests/bench/floor.o
	$(LINK) $^ -lstdc++ -lm -o $@

# A BLAS pinned to an older processor's kernels would slow the alternatives unfairly.
.PHONY: bench
bench: $(BUILD)/fiducia $(BUILD)/tests/bench/floor
	@env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE PYTHONPATH=tests $(PYTHON) tests/bench/bench.py \
	    $(ONLY) --match='$(MATCH)' $(ROWS:%=--rows=%) $(SEED:%=--seed=%) $(BUDGET:%=--seconds=%) \
	    $(CLOCK:%=--clock=%)

# make bench-cost   holds the estimate of an analysis's cost against its CPU time
$(BUILD)/tests/bench/cost.o $(BUILD)/tests/bench/cost.c.tidy: \
    LAYER = $(CORE_INCLUDES) -Itests/core -fopenmp-simd
$(BUILD)/tests/bench/cost: $(BUILD)/tests/bench/cost.o $(call test_support,core) $(CORE_OBJECTS)
	$(LINK) $^ -lcmocka $(CORE_LIBS) -o $@

.PHONY: bench-cost
bench-cost: $(BUILD)/tests/bench/cost
	$<
