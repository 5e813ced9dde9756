# The floor's controller. Included by the Makefile at the root, after the native client's rules.

FLOOR_LIBRARIES := portaudio-2.0 liblo libserialport sndfile
FLOOR_LDLIBS = $(shell pkg-config --libs $(FLOOR_LIBRARIES))
FLOOR_GRAPHICS := $(filter-out openxr,$(VR_LIBRARIES))
FLOOR_SOURCES := $(filter-out client-vr/floor/firmware/%,$(call find,client-vr/floor,*.c))
FLOOR_SHELL_SOURCES := $(filter client-vr/floor/main.c client-vr/floor/display/%,$(FLOOR_SOURCES))
# What needs no graphics. Unit tests, fuzzers and benchmarks can link it.
FLOOR_LOGIC_SOURCES := $(filter-out $(FLOOR_SHELL_SOURCES),$(FLOOR_SOURCES))
FLOOR_FLAVOURS := $(BUILD)/release $(CHECKED) $(FUZZED) $(LINTED)

.PHONY: setup-floor try-floor

setup-floor: | setup-vr
	$(Q)deploy/setup.sh floor

define floor_flavour
$(FLOOR_SOURCES:%.c=$(1)/%.o): | setup-floor
$(FLOOR_SHELL_SOURCES:%.c=$(1)/%.o) $(FLOOR_SHELL_SOURCES:%.c=$(1)/%.tidy): \
    private LANGUAGE += $$(VR_INCLUDES)
$(1)/client-vr/floor/display/projection.o: $(SHADERS) $(wildcard client-vr/floor/display/shaders/*)
$(1)/libknoll-floor.a: $(FLOOR_LOGIC_SOURCES:%.c=$(1)/%.o)
	$(Q)mkdir -p $$(@D) && rm -f $$@ && $(AR) rcs $$@ $$^
$(1)/libknoll-render.a: $(patsubst %.c,$(1)/%.o,$(filter client-vr/render/%,$(VR_SOURCES)))
	$(Q)mkdir -p $$(@D) && rm -f $$@ && $(AR) rcs $$@ $$^
endef
$(foreach folder,$(FLOOR_FLAVOURS),$(eval $(call floor_flavour,$(folder))))

floor_logic = $(1)/libknoll-floor.a $(1)/libknoll-vr.a $(1)/libknoll.a
floor_parts = $(FLOOR_SHELL_SOURCES:%.c=$(1)/%.o) $(1)/libknoll-render.a $(call floor_logic,$(1))
FLOOR_PROGRAM_LDLIBS = $(shell pkg-config --libs $(FLOOR_GRAPHICS)) $(FLOOR_LDLIBS) $(LDLIBS)

$(BUILD)/knoll-floor: $(call floor_parts,$(BUILD)/release)
	@echo "  link     $@"
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(FLOOR_PROGRAM_LDLIBS) -o $@

$(CHECKED)/knoll-floor: $(call floor_parts,$(CHECKED))
	$(Q)$(CC) $(SANITIZE) $^ $(FLOOR_PROGRAM_LDLIBS) -o $@

# The server is built and installed with none of these libraries.
ifeq ($(shell pkg-config --exists $(FLOOR_LIBRARIES) $(VR_LIBRARIES) 2>/dev/null && echo found),found)
all: $(BUILD)/knoll-floor
install: install-floor
else
all: try-floor
endif

# After try-vr, if that runs too: the two share objects, and each starts a make of its own.
try-floor: $(BUILD)/knoll $(VR_GOAL)
	$(Q)if deploy/setup.sh vr && deploy/setup.sh floor; then $(MAKE) $(BUILD)/knoll-floor; \
	    else echo "The server is built. knoll-floor is not, for want of those packages."; fi

test test-long: $(CHECKED)/knoll-floor
bench: $(BUILD)/knoll-floor

# Unit tests, fuzzers and benchmarks named floor_* are linked with the floor's logic.
FLOOR_UNIT_TESTS := $(filter $(CHECKED)/tests/unit/floor_%,$(UNIT_TESTS))
FLOOR_FUZZERS := $(filter $(FUZZED)/tests/fuzz/floor_%,$(FUZZERS))
FLOOR_BENCH_PROGRAMS := $(filter $(BUILD)/release/tests/bench/floor_%,$(BENCH_PROGRAMS))
FLOOR_TEST_PROGRAMS := $(FLOOR_UNIT_TESTS) $(FLOOR_FUZZERS) $(FLOOR_BENCH_PROGRAMS)
$(FLOOR_UNIT_TESTS): $(call floor_logic,$(CHECKED))
$(CHECKED)/tests/unit/floor_site_test: $(addprefix $(CHECKED)/tests/rigs/vr/,served.o relay.o) \
                                       $(CHECKED)/libknoll.a | $(CHECKED)/knoll
$(FLOOR_FUZZERS): $(call floor_logic,$(FUZZED))
$(FLOOR_BENCH_PROGRAMS): $(call floor_logic,$(BUILD)/release)
$(FLOOR_TEST_PROGRAMS): private LDLIBS += $(FLOOR_LDLIBS)
$(FLOOR_TEST_PROGRAMS:=.o): | setup-floor
$(filter $(addprefix $(LINTED)/tests/,unit/floor_% fuzz/floor_% bench/floor_%),$(LINTED_OBJECTS)): \
    | setup-floor

include client-vr/floor/firmware/firmware.mk
include client-vr/floor/sound/sound.mk
