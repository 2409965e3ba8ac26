# make fuzz          each libFuzzer target for FUZZ_SECONDS; fuzz-table, fuzz-json ... run one
# make test-corpus   replay the corpus that is kept here, under ASan and UBSan

FUZZ_TARGETS := table json fit request
FUZZ_SECONDS ?= 600
FUZZ_RUNS := $(FUZZ_TARGETS:%=fuzz-%)
$(foreach goal,fuzz $(FUZZ_RUNS),$(eval EXTRA_PACKAGES_$(goal) += clang libclang-rt-dev))
TEST_SUITES += test-corpus

FUZZ_SUPPORT := $(addprefix $(BUILD)/tests/,fuzz/start.o api/exchange.o api/host.o api/reading.o) \
                $(API_OBJECTS) $(CORE_OBJECTS)
$(BUILD)/tests/fuzz/%: LAYER = $(API_INCLUDES) -Itests/api

$(FUZZ_TARGETS:%=$(BUILD)/fuzz_%): $(BUILD)/%: $(BUILD)/tests/fuzz/%.o $(FUZZ_SUPPORT)
	$(LINK) -fsanitize=fuzzer $^ $(API_LIBS) $(CORE_LIBS) -o $@

$(FUZZ_TARGETS:%=$(BUILD)/replay_%): $(BUILD)/replay_%: $(BUILD)/tests/fuzz/fuzz_%.o \
                                     $(BUILD)/tests/fuzz/replay.o $(FUZZ_SUPPORT)
	$(LINK) $^ $(API_LIBS) $(CORE_LIBS) -o $@

.PHONY: fuzz fuzzers $(FUZZ_RUNS) test-corpus $(FUZZ_TARGETS:%=replay-%)
fuzz: $(FUZZ_RUNS)

FUZZ_FLAGS = $(SANITIZERS) -fsanitize=fuzzer-no-link -Wno-pass-failed \
             -DMAX_PREAMBLE_BYTES=256 -DOPENING_BYTES=64
fuzzers:
	+$(call variant,fuzz,$(FUZZ_FLAGS)) CC=clang CXX=clang++ $(FUZZ_TARGETS:%=$(BUILD)/fuzz/fuzz_%)

# What a run finds goes under $(BUILD)/fuzz. Copy an input that failed into the corpus here.
$(FUZZ_RUNS): fuzz-%: fuzzers
	mkdir -p $(BUILD)/fuzz/corpus/$*
	$(BUILD)/fuzz/fuzz_$* -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=60 \
	    -dict=tests/fuzz/words.dict -artifact_prefix=$(BUILD)/fuzz/$*- -print_final_stats=1 \
	    $(BUILD)/fuzz/corpus/$* tests/fuzz/corpus/$*

test-corpus:
	+$(call variant,sanitized,$(SANITIZERS)) $(FUZZ_TARGETS:%=replay-%)

$(FUZZ_TARGETS:%=replay-%): replay-%: $(BUILD)/replay_%
	@$< tests/fuzz/corpus/$*/*
