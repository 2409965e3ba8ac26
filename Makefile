# make setup run     install what Debian lacks, build and serve
# make setup test    the same for the quick tests; `setup` works before any target
# make               build build/fiducia and libfiducia
# make install       under PREFIX, staged in DESTDIR
# make dist          a source tarball
#
# Each folder under tests/, and docker/, adds its targets in a .mk file of its own.

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
CXXFLAGS ?= $(CFLAGS)
OBJCOPY ?= objcopy
FIDUCIA_PORT ?= 8080

VERSION := $(shell sed -n 's/.*FID_VERSION "\(.*\)"/\1/p' core/include/fiducia.h)
SONAME := libfiducia.so.$(basename $(VERSION))
PUBLIC_HEADERS := core/include/fiducia.h
PACKAGES := gcc g++ libdragonbox-dev libgsl-dev libjansson-dev libmicrohttpd-dev zlib1g-dev curl

WARNINGS := -Wall -Wextra -Wconversion -Wshadow
HARDENING := -fstack-protector-strong -fstack-clash-protection -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2
COMMON_FLAGS = -D_GNU_SOURCE -fPIC -fno-semantic-interposition -pthread -MMD -MP \
               $(WARNINGS) $(HARDENING) $(CPPFLAGS)
C_FLAGS = -std=c11 $(COMMON_FLAGS) $(CFLAGS)
CXX_FLAGS = -std=c++17 $(COMMON_FLAGS) $(CXXFLAGS)
LINK = $(CC) $(CFLAGS) -Wl,-z,relro,-z,now,-z,noexecstack $(LDFLAGS)

CORE_LIBS := -lgsl -lgslcblas -lm
API_LIBS := -ljansson -lz -lstdc++
SERVER_LIBS := -lmicrohttpd -pthread

# A layer sees its own folder and the public headers below it, which keeps dependencies one way.
CORE_INCLUDES := -Icore -Icore/include
API_INCLUDES := -Iapi -Iapi/include -Icore/include \
                $(addprefix -isystem ,$(wildcard /usr/include/dragonbox-*))
SERVER_INCLUDES := -Iserver -Iapi/include -Icore/include
$(BUILD)/core/%: LAYER = $(CORE_INCLUDES) -O3 -fopenmp-simd -fno-math-errno -fno-trapping-math
$(BUILD)/api/%: LAYER = $(API_INCLUDES)
$(BUILD)/server/%: LAYER = $(SERVER_INCLUDES)

objects = $(patsubst %,$(BUILD)/%.o,$(basename $(wildcard $(foreach p,* */* */*/*,$(1)/$(p).c $(1)/$(p).cpp))))
CORE_OBJECTS := $(call objects,core)
API_OBJECTS := $(call objects,api)
SERVER_OBJECTS := $(call objects,server)

ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc)
endif
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all run install dist clean setup

all: $(BUILD)/fiducia $(BUILD)/libfiducia.a $(BUILD)/$(SONAME)

# ---- Building ----

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) $(LAYER) -c $< -o $@

$(BUILD)/%.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) $(CXX_FLAGS) $(LAYER) -c $< -o $@

include api/documents.mk

# Jansson 2.14 brought keys with a length. Without this check an older one fails only at the link.
$(API_OBJECTS): | $(BUILD)/jansson-checked
$(BUILD)/jansson-checked:
	@mkdir -p $(@D)
	@printf '%b\n' '\0043include <jansson.h>' '\0043if JANSSON_VERSION_HEX < 0x020e00' \
	    '\0043error Fiducia needs Jansson 2.14 or later' '\0043endif' \
	    | $(CC) $(CPPFLAGS) $(CFLAGS) -E -x c - -o $@

$(BUILD)/fiducia: $(SERVER_OBJECTS) $(API_OBJECTS) $(CORE_OBJECTS)
	$(LINK) -pie $^ $(SERVER_LIBS) $(API_LIBS) $(CORE_LIBS) -o $@

# Both libraries come from one object, in which only the public header's names stay global.
$(BUILD)/libfiducia.o: $(CORE_OBJECTS) $(PUBLIC_HEADERS)
	grep -ho '\<fid_[a-z0-9_]*' $(PUBLIC_HEADERS) > $(BUILD)/public-names
	$(CC) -r -nostdlib $(CORE_OBJECTS) -o $@
	$(OBJCOPY) --keep-global-symbols=$(BUILD)/public-names $@

$(BUILD)/libfiducia.a: $(BUILD)/libfiducia.o
	$(AR) rcs $@ $^

$(BUILD)/$(SONAME): $(BUILD)/libfiducia.o
	$(LINK) -shared -Wl,-soname,$(SONAME) $^ $(CORE_LIBS) -o $@

clean:
	rm -rf $(BUILD)

# ---- Running and shipping ----

run: $(BUILD)/fiducia
	@echo "Try, in another terminal:"
	@echo "  curl localhost:$(FIDUCIA_PORT)/v1/intervals --json" \
	    \''{"id":["A","B","C"],"estimate":[28,8,-3],"se":[15,10,16]}'\'
	@exec $< --port $(FIDUCIA_PORT)

install: ROOT = $(DESTDIR)$(PREFIX)
install: all
	install -D -t "$(ROOT)/bin" $(BUILD)/fiducia
	install -D -m 644 -t "$(ROOT)/include" $(PUBLIC_HEADERS)
	install -D -m 644 -t "$(ROOT)/lib" $(BUILD)/libfiducia.a $(BUILD)/$(SONAME)
	ln -sf $(SONAME) "$(ROOT)/lib/libfiducia.so"
	sed 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(CORE_LIBS)|' core/fiducia.pc.in \
	    | install -D -m 644 /dev/stdin "$(ROOT)/lib/pkgconfig/fiducia.pc"
	$(if $(DESTDIR),,if [ -w /etc/ld.so.cache ]; then /sbin/ldconfig; fi)

EXTRA_PACKAGES_dist := git
dist:
	@mkdir -p $(BUILD)
	git ls-files --error-unmatch . > $(BUILD)/dist-files
	tar -czf $(BUILD)/fiducia-$(VERSION).tar.gz --transform 's|^|fiducia-$(VERSION)/|S' \
	    --owner 0 --group 0 --files-from $(BUILD)/dist-files

include $(wildcard tests/*.mk tests/*/*.mk docker/*.mk)
-include $(patsubst %.o,%.d,$(CORE_OBJECTS) $(API_OBJECTS) $(SERVER_OBJECTS))

# ---- Debian packages ----

WANTED = $(PACKAGES) $(if $(filter test test-%,$(MAKECMDGOALS)),$(QUICK_PACKAGES)) \
         $(if $(filter-out $(QUICK_SUITES),$(filter test-%,$(MAKECMDGOALS))),$(TEST_PACKAGES)) \
         $(foreach goal,$(MAKECMDGOALS) $(ALSO),$(EXTRA_PACKAGES_$(goal)))
PRESENT = $(shell dpkg-query -Wf '$${db:Status-Status} $${Package} $${Provides}\n' \
                  | grep ^installed | tr , ' ')
LACKING = $(sort $(filter-out $(PRESENT),$(WANTED)))
APT = $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive \
      apt-get -qq -o DPkg::Lock::Timeout=600

setup:
	$(if $(LACKING),$(APT) update && $(APT) install --no-install-recommends $(LACKING),@:)

# Make brings an included file up to date, and starts afresh, before it looks at any goal. That
# puts `setup` ahead of every other job, however many run at once.
ifeq ($(filter setup,$(MAKECMDGOALS))$(MAKE_RESTARTS),setup)
include $(BUILD)/after-setup.mk
$(BUILD)/after-setup.mk: setup
	@mkdir -p $(@D) && touch $@
endif
