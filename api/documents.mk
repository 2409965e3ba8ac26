# The spec and every file of the page are built into the binary.
EMBEDDED_FILES := openapi.yaml $(sort $(shell find api/page -type f ! -name '.*' 2>/dev/null))

# The folder is listed too, so that removing a file rebuilds.
$(BUILD)/api/documents.o: $(EMBEDDED_FILES) $(wildcard api/page)
$(BUILD)/api/documents.o: override CPPFLAGS += -DEMBEDDED_FILES='"$(shell echo $(EMBEDDED_FILES) | tr ' ' ,)"'
