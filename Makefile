# Knoll. The targets for people: all, run, test, test-long, test-threads, fuzz, lint, format, bench,
# screenshot, install, uninstall, deb, clean.

BUILD ?= build
WORLDS ?= worlds
LISTEN ?= 127.0.0.1:7420
CFLAGS ?= -O2 -g
MAKEFLAGS += --no-builtin-rules --no-print-directory $(if $(filter 0,$(MAKELEVEL)),-j$(shell nproc))
Q := $(if $(V),,@)

LIBRARIES := libwebsockets libuv jansson sqlite3 libpng libxxhash libssl libcrypto \
             libtiff-4 libjpeg libzip zlib expat libisal lua5.4 libseccomp
# No fused multiply-add: kernels must give the same bits everywhere. The other two floating-point
# flags change no result, and let loops with sqrt and selects vectorise.
LANGUAGE = -std=c17 -D_GNU_SOURCE -I. -pthread -ffp-contract=off -fno-math-errno -fno-trapping-math \
           -DWEB_FOLDER='"$(BUILD)/web"' $(shell pkg-config --cflags $(LIBRARIES))
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla
# gcc at -O2 vectorises only loops whose length it knows.
VECTORISE = $(if $(findstring clang,$(shell $(CC) --version)),,-fvect-cost-model=dynamic)
LDLIBS = $(shell pkg-config --libs $(LIBRARIES)) -pthread -lm

# Two libraries are loaded only when needed, by the names that linking would have recorded.
soname = $(shell objdump -p $(shell $(CC) -print-file-name=lib$(1).so) | sed -n 's/^ *SONAME *//p')
%/geo_library.o %/geo_library.tidy: LANGUAGE += -DPROJ_SONAME='"$(call soname,proj)"' \
                                               -DGEOTIFF_SONAME='"$(call soname,geotiff)"'

find = $(sort $(shell find $(1) -name node_modules -prune -o -type f -name '$(2)' -print))
SOURCES := $(call find,common proto server,*.c)
LIBRARY_SOURCES := $(filter-out server/main.c,$(SOURCES))
WEB_SOURCES := $(call find,client-web,*) $(wildcard common/look/shaders/*)
WEB_BUNDLE := $(BUILD)/web/app.js

.PHONY: all run clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/knoll

run: $(BUILD)/knoll
	$(BUILD)/knoll serve $(WORLDS) --listen $(LISTEN)

clean:
	rm -rf $(BUILD)

SETUPS := setup-build setup-test setup-lint setup-bench
.PHONY: $(SETUPS)
$(SETUPS): setup-%:
	$(Q)deploy/setup.sh $*

%/node_modules/.package-lock.json: %/package-lock.json | setup-build
	@echo "Installing with npm: the packages in $*/package.json"
	$(Q)cd $* && npm ci --no-audit --no-fund --loglevel=error && touch node_modules/.package-lock.json

$(WEB_BUNDLE): $(WEB_SOURCES) LICENSE deploy/notices.mjs client-web/node_modules/.package-lock.json
	@echo "  bundle   client-web"
	$(Q)cd client-web && npm run --silent build -- --outdir=$(abspath $(@D)) \
	    --metafile=$(abspath $(@D))/inputs.json
	$(Q)node deploy/notices.mjs $(@D)/inputs.json >$(@D)/notices.txt
	$(Q)gzip -9nkf $(@D)/app.js $(@D)/app.css

# One way of compiling the C: $(1) is its folder, $(2) its compiler and flags.
define flavour
$(1)/%.o: %.c | setup-build
	@mkdir -p $$(@D)
	@echo "  compile  $$@"
	$(Q)$(2) $$(LANGUAGE) $$(WARNINGS) $$(CPPFLAGS) -MMD -MP -c $$< -o $$@

$(1)/server/net/http/pages.o: $(WEB_BUNDLE)
$(1)/server/script/script.o: server/script/prelude.lua
$(1)/server/script/examples.o: $(wildcard server/script/examples/*.lua)

$(1)/libknoll.a: $(LIBRARY_SOURCES:%.c=$(1)/%.o)
	$(Q)rm -f $$@ && $(AR) rcs $$@ $$^

-include $(shell find $(1) -name '*.d' 2>/dev/null)
endef

$(eval $(call flavour,$(BUILD)/release,$$(CC) $$(CFLAGS) $$(VECTORISE)))

$(BUILD)/knoll: $(BUILD)/release/server/main.o $(BUILD)/release/libknoll.a
	@echo "  link     $@"
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

include tests/tests.mk
include client-vr/client-vr.mk
include client-vr/floor/floor.mk
include deploy/deploy.mk
