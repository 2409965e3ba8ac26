# cmocka hands every test a state, which these keep in their fixture instead.
$(BUILD)/tests/http/% $(BUILD)/tests/server/%: WARNINGS += -Wno-unused-parameter
