# cmocka hands every test a state, which these keep in their fixture instead.
$(BUILD)/tests/http/% $(BUILD)/tests/server/%: WARNINGS += -Wno-unused-parameter

# make test-http-1.0   the HTTP tests against libmicrohttpd 1.0, which Debian 12 lacks.
#                      It needs micromamba, and takes the library from conda-forge.
NEWER := $(BUILD)/libmicrohttpd-1.0

$(NEWER)/microhttpd.h:
	micromamba create --yes --quiet --prefix "$(abspath $(NEWER))/conda" --override-channels \
	    --channel conda-forge 'libmicrohttpd=1.0'
	cp $(NEWER)/conda/include/microhttpd.h $@

# Only the server is compiled again, and only its binary is linked with the newer library.
NEWER_OBJECTS := $(SERVER_OBJECTS:$(BUILD)/%=$(NEWER)/%)
$(NEWER_OBJECTS): $(NEWER)/%.o: %.c $(NEWER)/microhttpd.h $(BUILD)/%.o
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) $(SERVER_INCLUDES) -isystem $(NEWER) -c $< -o $@

$(NEWER)/fiducia: $(NEWER_OBJECTS) $(API_OBJECTS) $(CORE_OBJECTS)
	$(LINK) $^ $(NEWER)/conda/lib/libmicrohttpd.so -Wl,-rpath,'$$ORIGIN/conda/lib' -pthread \
	    $(API_LIBS) $(CORE_LIBS) -o $@

.PHONY: test-http-1.0
test-http-1.0: $(NEWER)/fiducia
	+$(MAKE) --keep-going test-c ONLY=http FIDUCIA_BINARY="$(abspath $<)"
