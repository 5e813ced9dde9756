# The native client. Included by the Makefile at the root, after the tests' rules.

VR_LIBRARIES := openxr glfw3 epoxy x11 freetype2 fontconfig cglm
VR_LDLIBS = $(shell pkg-config --libs $(VR_LIBRARIES)) $(LDLIBS)
VR_SOURCES := $(filter-out client-vr/floor/%,$(call find,client-vr,*.c))
# What needs no graphics and no OpenXR. Unit tests and benchmarks can link it.
VR_LOGIC_SOURCES := $(filter client-vr/world/% client-vr/headset/sculptor/%,$(VR_SOURCES))
VR_SHELL_SOURCES := $(filter-out $(VR_LOGIC_SOURCES),$(VR_SOURCES))
VR_RIGS := $(wildcard tests/rigs/vr/*.c)
SHADERS := $(wildcard common/look/shaders/* client-vr/render/shaders/*)
MONADO ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/knoll/monado-25.0.0

.PHONY: setup-vr try-vr monado

setup-vr:
	$(Q)deploy/setup.sh vr

# Their headers are the system's, and not ours to lint.
VR_INCLUDES = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(VR_LIBRARIES)))
$(foreach folder,$(BUILD)/release $(CHECKED) $(LINTED),$(VR_SHELL_SOURCES:%.c=$(folder)/%.o)) \
$(VR_SHELL_SOURCES:%.c=$(LINTED)/%.tidy): private LANGUAGE += $(VR_INCLUDES)

define vr_flavour
$(VR_SOURCES:%.c=$(1)/%.o) $(VR_RIGS:%.c=$(1)/%.o): | setup-vr
$(1)/client-vr/render/programs.o $(1)/client-vr/render/scenery/programs.o: $(SHADERS)
$(1)/libknoll-vr.a: $(VR_LOGIC_SOURCES:%.c=$(1)/%.o)
	$(Q)rm -f $$@ && $(AR) rcs $$@ $$^
endef
$(foreach folder,$(BUILD)/release $(CHECKED) $(FUZZED) $(LINTED),$(eval $(call vr_flavour,$(folder))))

vr_parts = $(VR_SHELL_SOURCES:%.c=$(1)/%.o) $(1)/libknoll-vr.a $(1)/libknoll.a

$(BUILD)/knoll-vr: $(call vr_parts,$(BUILD)/release)
	@echo "  link     $@"
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(VR_LDLIBS) -o $@

$(CHECKED)/knoll-vr: $(call vr_parts,$(CHECKED))
	$(Q)$(CC) $(SANITIZE) $^ $(VR_LDLIBS) -o $@

# The server is built and installed with none of these libraries.
ifeq ($(shell pkg-config --exists $(VR_LIBRARIES) 2>/dev/null && echo found),found)
VR_GOAL := $(BUILD)/knoll-vr
install: install-vr
else
VR_GOAL := try-vr
endif
all: $(VR_GOAL)

try-vr: $(BUILD)/knoll
	$(Q)if deploy/setup.sh vr; then $(MAKE) $(BUILD)/knoll-vr; \
	    else echo "The server is built. knoll-vr is not, for want of those packages."; fi

# The OpenXR runtime that the tests use, built once. Without it they are reported as skipped.
monado: | setup-build setup-vr
	$(Q){ deploy/setup.sh monado && tests/rigs/build-monado.sh $(MONADO); } || \
	    echo "Monado cannot be had here, so the tests that need a headset will be skipped."

test test-long: export MONADO := $(MONADO)
test test-long: $(CHECKED)/knoll-vr monado

# Unit tests and benchmarks named vr_* are linked with the client's logic, and with its rigs.
VR_UNIT_TESTS := $(filter $(CHECKED)/tests/unit/vr_%,$(UNIT_TESTS))
VR_BENCH_PROGRAMS := $(filter $(BUILD)/release/tests/bench/vr_%,$(BENCH_PROGRAMS))
$(VR_UNIT_TESTS): $(VR_RIGS:%.c=$(CHECKED)/%.o) $(CHECKED)/libknoll-vr.a $(CHECKED)/libknoll.a \
                  | $(CHECKED)/knoll
$(VR_BENCH_PROGRAMS): $(VR_RIGS:%.c=$(BUILD)/release/%.o) $(BUILD)/release/libknoll-vr.a \
                      $(BUILD)/release/libknoll.a
XR_SESSION := $(patsubst %,$(CHECKED)/client-vr/headset/xr/%.o,controllers frame runtime session)
$(CHECKED)/tests/unit/vr_session_test: $(CHECKED)/tests/rigs/xr/script.o $(XR_SESSION) \
                                       $(CHECKED)/libknoll-vr.a $(CHECKED)/libknoll.a
$(CHECKED)/tests/rigs/xr/script.o $(LINTED)/tests/rigs/xr/script.o: | setup-vr
$(VR_UNIT_TESTS:=.o) $(VR_BENCH_PROGRAMS:=.o): | setup-vr
$(filter $(LINTED)/tests/unit/vr_% $(LINTED)/tests/bench/vr_%,$(LINTED_OBJECTS)): | setup-vr
