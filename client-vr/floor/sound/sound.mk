# The sound's tests and benchmarks listen through JACK. Included by floor.mk.

SOUND_RIGS := tests/rigs/sound/jack.c tests/rigs/vr/served.c
SOUND_TESTS := $(CHECKED)/tests/unit/floor_outputs_test
SOUND_BENCH_PROGRAMS := $(BUILD)/release/tests/bench/floor_sound_bench

$(SOUND_TESTS): $(SOUND_RIGS:%.c=$(CHECKED)/%.o) $(CHECKED)/libknoll.a
$(SOUND_BENCH_PROGRAMS): $(SOUND_RIGS:%.c=$(BUILD)/release/%.o) $(BUILD)/release/libknoll.a
$(SOUND_TESTS) $(SOUND_BENCH_PROGRAMS): private LDLIBS += $(shell pkg-config --libs jack)
$(CHECKED)/tests/rigs/sound/jack.o: | setup-test
$(BUILD)/release/tests/rigs/sound/jack.o: | setup-bench
