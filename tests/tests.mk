# Tests, lint and benchmarks. Included by the Makefile at the root.

.PHONY: test test-long test-threads fuzz lint lint-c lint-web format format-samples bench \
        screenshot

NPM_PACKAGES := client-web/node_modules/.package-lock.json tests/node_modules/.package-lock.json
BIOME := tests/node_modules/.bin/biome
C_FILES := $(call find,common proto server client-vr tests,*.[ch])

# Unit tests, and the `knoll` that the end-to-end tests drive, run under ASan and UBSan.
SANITIZE := -O1 -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all \
            -fsanitize=address,undefined,float-cast-overflow
CHECKED := $(BUILD)/checked
UNIT_TESTS := $(patsubst %.c,$(CHECKED)/%,$(wildcard tests/unit/*_test.c))
UNIT_SUPPORT := $(patsubst %.c,$(CHECKED)/%.o,$(wildcard tests/unit/support/*.c))
$(eval $(call flavour,$(CHECKED),$$(CC) $(SANITIZE)))

$(UNIT_TESTS:=.o) $(UNIT_SUPPORT): | setup-test
$(UNIT_TESTS): %: %.o $(UNIT_SUPPORT) $(CHECKED)/libknoll.a
	$(Q)$(CC) $(SANITIZE) $+ $(LDLIBS) -lcmocka -o $@

$(CHECKED)/knoll: $(CHECKED)/server/main.o $(CHECKED)/libknoll.a
	$(Q)$(CC) $(SANITIZE) $^ $(LDLIBS) -o $@

# Disks that fail. The long run of power cuts is made without the sanitizers, for speed.
BRITTLE_DISK := tests/rigs/disk/brittle.o tests/rigs/disk/trial.o
POWER_CUTS := tests/unit/power_cut_test
POWER_CUT_OBJECTS := $(addprefix $(BUILD)/release/,$(POWER_CUTS).o $(BRITTLE_DISK) \
                                                   $(UNIT_SUPPORT:$(CHECKED)/%=%))
$(CHECKED)/$(POWER_CUTS): $(addprefix $(CHECKED)/,$(BRITTLE_DISK)) $(CHECKED)/libknoll.a

$(POWER_CUT_OBJECTS): | setup-test
$(BUILD)/release/$(POWER_CUTS): $(POWER_CUT_OBJECTS) $(BUILD)/release/libknoll.a
	$(Q)$(CC) $(CFLAGS) $+ $(LDLIBS) -lcmocka -o $@

$(BUILD)/faulty-disk.so: tests/rigs/disk/faulty.c | setup-build
	@mkdir -p $(@D)
	$(Q)$(CC) -O2 $(LANGUAGE) $(WARNINGS) -shared -fPIC $< -o $@

test: $(BUILD)/faulty-disk.so
test-long: $(BUILD)/release/$(POWER_CUTS) $(CHECKED)/tests/unit/history_test

FUZZED := $(BUILD)/fuzzed
FUZZERS := $(patsubst %.c,$(FUZZED)/%,$(wildcard tests/fuzz/*_fuzz.c))
$(eval $(call flavour,$(FUZZED),clang $(SANITIZE) -fsanitize=fuzzer-no-link))

FUZZ_SUPPORT := $(patsubst %.c,$(FUZZED)/%.o,$(wildcard tests/fuzz/support/*.c))

$(FUZZERS:=.o) $(FUZZ_SUPPORT) $(LIBRARY_SOURCES:%.c=$(FUZZED)/%.o): | setup-test
$(FUZZERS): %: %.o $(FUZZ_SUPPORT) $(FUZZED)/libknoll.a
	$(Q)clang $(SANITIZE) -fsanitize=fuzzer $+ $(LDLIBS) -o $@

# `make fuzz SECONDS=600` runs each for that long; with ONLY=import, those with that in their names.
SECONDS ?= 60
fuzz: $(patsubst %.c,$(FUZZED)/%,$(filter %_fuzz.c,$(wildcard tests/fuzz/*$(ONLY)*)))
	$(Q)BUILD=$(BUILD) tests/fuzz/run-long.sh $(SECONDS) $^

# The golden hashes again, from each compiler: plain and unoptimised, then at full speed. What has
# no kernel and no vectorised loop comes from the release's library.
GOLDEN_MAINS := tests/unit/golden_ops_test tests/unit/golden_samples_test
GOLDEN_SOURCES := tests/unit/support/wire.c \
                  $(call find,common/base common/ops common/scenery common/terrain,*.c) \
                  $(shell grep -rl --include='*.c' VECTORISED common/mesh common/route proto)
define golden
$(call flavour,$(BUILD)/golden/$(1),$(2))
GOLDEN_TESTS += $(GOLDEN_MAINS:%=$(BUILD)/golden/$(1)/%)
$(addprefix $(BUILD)/golden/$(1)/,$(GOLDEN_SOURCES:.c=.o) $(GOLDEN_MAINS:=.o)): | setup-test
$(GOLDEN_MAINS:%=$(BUILD)/golden/$(1)/%): %: %.o $(GOLDEN_SOURCES:%.c=$(BUILD)/golden/$(1)/%.o) \
                                          $(BUILD)/release/libknoll.a
	$(Q)$(2) $$^ $$(LDLIBS) -lcmocka -o $$@
endef
$(eval $(call golden,gcc-O0,gcc -O0 -DKNOLL_PORTABLE))
$(eval $(call golden,gcc-O2,gcc -O2 -fvect-cost-model=dynamic))
$(eval $(call golden,clang-O0,clang -O0 -DKNOLL_PORTABLE))
$(eval $(call golden,clang-O2,clang -O2))

# A `knoll` with the brush of docs/extending.md: its file, and its row.
EXTENDED := $(BUILD)/extended
$(EXTENDED)/knoll: docs/extending.md common/ops/table.c $(BUILD)/release/server/main.o \
                   $(BUILD)/release/libknoll.a
	@mkdir -p $(@D)
	$(Q)sed -n '/^```c$$/,/^```$$/{/^```/!p}' docs/extending.md >$(@D)/shave.c
	$(Q)sed 's/ROW(op_raise)/& ROW(op_shave)/' common/ops/table.c >$(@D)/table.c
	$(Q)$(CC) $(CFLAGS) $(LANGUAGE) $(WARNINGS) -Werror $(@D)/shave.c $(@D)/table.c \
	    $(filter %.o %.a,$^) $(LDLIBS) -o $@

test: $(EXTENDED)/knoll

C_TESTS := $(UNIT_TESTS) $(GOLDEN_TESTS) $(FUZZERS)

LONG_TESTS := $(call find,tests,*.long.test.ts)
NODE_TESTS := $(filter-out $(LONG_TESTS),$(call find,tests,*.test.ts))

test: $(BUILD)/knoll $(CHECKED)/knoll $(C_TESTS) $(NPM_PACKAGES) | setup-test
	$(Q)BUILD=$(abspath $(BUILD)) tests/run.sh $(NODE_TESTS) $(C_TESTS)

test-long: $(BUILD)/knoll $(CHECKED)/knoll $(FUZZERS) $(NPM_PACKAGES) | setup-test
	$(Q)BUILD=$(abspath $(BUILD)) FUZZ_RUNS=-1 FUZZ_SECONDS=20 tests/run.sh $(LONG_TESTS) $(FUZZERS)
	$(Q)$(MAKE) test-threads

# Under ThreadSanitizer: the unit tests that start threads, and the suites in which a server does
# several things at once. `make test-threads ONLY=socket` runs those with that word in their names.
# It holds signals back from a busy library, so the scripts' suite would never meet its time limits.
RACE_CHECK := -O2 -g1 -fsanitize=thread
RACED := $(BUILD)/raced
RACED_UNIT_TESTS := $(patsubst %,$(RACED)/tests/unit/%_test,golden_ops golden_samples \
    power_cut slow_undo store)
RACED_SUPPORT := $(UNIT_SUPPORT:$(CHECKED)/%=$(RACED)/%)
RACED_SUITES := $(RACED_UNIT_TESTS) $(patsubst %,tests/e2e/%.test.ts,access backup compact custody \
    fairness framing history http idle markers monitoring promises saved-routes scenery serve \
    socket study tls)
$(eval $(call flavour,$(RACED),$$(CC) $(RACE_CHECK)))

$(RACED)/$(POWER_CUTS): $(addprefix $(RACED)/,$(BRITTLE_DISK)) $(RACED)/libknoll.a
$(RACED_UNIT_TESTS:=.o) $(RACED_SUPPORT): | setup-test
$(RACED_UNIT_TESTS): %: %.o $(RACED_SUPPORT) $(RACED)/libknoll.a
	$(Q)$(CC) $(RACE_CHECK) $+ $(LDLIBS) -lcmocka -o $@

$(RACED)/knoll: $(RACED)/server/main.o $(RACED)/libknoll.a
	$(Q)$(CC) $(RACE_CHECK) $^ $(LDLIBS) -o $@

test-threads: $(BUILD)/knoll $(RACED)/knoll $(RACED_UNIT_TESTS) $(NPM_PACKAGES) | setup-test
	$(Q)BUILD=$(abspath $(BUILD)) RACED_KNOLL=$(abspath $(RACED))/knoll tests/run.sh \
	    $(foreach suite,$(RACED_SUITES),$(if $(findstring $(or $(ONLY),tests),$(suite)),$(suite)))

# The worlds that pin today's file format. See docs/data.md.
format-samples: $(BUILD)/knoll $(NPM_PACKAGES)
	$(Q)cd tests && BUILD=$(abspath $(BUILD)) node --import tsx formats/make.ts
	$(Q)$(BIOME) format --write tests/formats

# `make bench ONLY=dab` runs those with that word in their names.
BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/release/%,$(wildcard tests/bench/*$(ONLY)*.c))
BENCH_MODULES := $(filter-out %/main.ts,$(wildcard tests/bench/*$(ONLY)*.ts))
BENCH_HELPERS := $(addprefix $(BUILD)/release/tests/bench/,support/audience peers/bare_sender)

$(BENCH_PROGRAMS:=.o) $(BENCH_HELPERS:=.o): | setup-bench
$(BENCH_PROGRAMS) $(BENCH_HELPERS): %: %.o $(BUILD)/release/libknoll.a
	$(Q)$(CC) $(CFLAGS) $+ $(LDLIBS) -o $@

$(BUILD)/release/tests/bench/codec_bench: private LDLIBS += -lzstd

bench: $(BUILD)/knoll $(BENCH_PROGRAMS) $(BENCH_HELPERS) $(NPM_PACKAGES) | setup-bench
	$(Q)cd tests && BUILD=$(abspath $(BUILD)) node --import tsx bench/main.ts \
	    $(abspath $(BENCH_MODULES) $(BENCH_PROGRAMS))

screenshot: $(BUILD)/knoll $(NPM_PACKAGES) | setup-test
	$(Q)cd tests && BUILD=$(abspath $(BUILD)) node --import tsx screenshot.ts ../docs/editor.jpg

# A file is linted again when it, or anything that it includes, has changed.
LINTED := $(BUILD)/linted
$(eval $(call flavour,$(LINTED),$$(CC) -O2 -Werror))
LINTED_OBJECTS := $(patsubst %.c,$(LINTED)/%.o,$(filter-out client-vr/floor/firmware/%,$(filter %.c,$(C_FILES))))

# How far the analyzer follows each function's paths. Its own default, 225000, takes three times as
# long; to look that deep, remove $(LINTED) and give it on the command line.
ANALYZER_NODES ?= 30000
ANALYZER := -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)

$(LINTED_OBJECTS): | setup-lint
$(LINTED)/%.tidy: %.c $(LINTED)/%.o .clang-tidy
	$(Q)clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) $(ANALYZER) >$@ 2>&1 || { cat $@; exit 1; }

lint: lint-c lint-web

lint-c: $(LINTED_OBJECTS:.o=.tidy) | setup-lint
	$(Q)clang-format --dry-run --Werror $(C_FILES)

lint-web: $(NPM_PACKAGES)
	$(Q)$(BIOME) ci --error-on-warnings client-web tests proto deploy
	$(Q)client-web/node_modules/.bin/tsc --project client-web

format: $(NPM_PACKAGES) | setup-lint
	$(Q)clang-format -i $(C_FILES)
	$(Q)$(BIOME) check --write client-web tests proto deploy
