# make check-arm64   cross-builds the server for arm64, and tries the known answers under QEMU

TEST_PACKAGES += git pkgconf
EXTRA_PACKAGES_check-arm64 = g++-aarch64-linux-gnu mmdebstrap qemu-user $(TEST_PACKAGES)

ARM64 := $(abspath $(BUILD))/arm64
APT_SOURCES ?= $(wildcard /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources)

# Debian's arm64 libraries, unpacked in a folder so that the machine's own packages stay as they are.
$(ARM64)/root.done:
	rm -rf $(ARM64)/root && mkdir -p $(ARM64)
	mmdebstrap --quiet --variant=extract --architectures=arm64 --skip=check/qemu \
	    --include='libstdc++6 $(filter %-dev,$(PACKAGES))' bookworm $(ARM64)/root $(APT_SOURCES)
	touch $@

.PHONY: check-arm64
check-arm64: $(ARM64)/root.done
	+$(MAKE) BUILD=$(ARM64) CC=aarch64-linux-gnu-gcc CXX=aarch64-linux-gnu-g++ \
	    OBJCOPY=aarch64-linux-gnu-objcopy CFLAGS='-O2 -Werror --sysroot=$(ARM64)/root'
	printf '#!/bin/sh\nexec qemu-aarch64 -L $(ARM64)/root $(ARM64)/fiducia "$$@"\n' \
	    | install /dev/stdin $(ARM64)/emulated
	FIDUCIA_BINARY=$(ARM64)/emulated $(PYTHON) -m pytest tests/reference -k test_server
