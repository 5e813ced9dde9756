# The sensor boards' firmware, and the simulated board that runs it in the tests.

FIRMWARE := $(BUILD)/firmware/sensors
FIRMWARE_SOURCE := client-vr/floor/firmware/sensors.c
FIRMWARE_FLAGS := -std=gnu11 -mmcu=atmega328p -DF_CPU=16000000UL -I. -O2 $(WARNINGS)
# An Uno's, or a recent Nano's. A Duemilanove and an older Nano need 57600.
BOOTLOADER_BAUD ?= 115200

.PHONY: firmware flash setup-firmware setup-flash

setup-firmware setup-flash: setup-%:
	$(Q)deploy/setup.sh $*

firmware: $(FIRMWARE).hex

$(FIRMWARE).elf: $(FIRMWARE_SOURCE) client-vr/floor/firmware/frame.h | setup-firmware
	@mkdir -p $(@D)
	@echo "  compile  $@"
	$(Q)avr-gcc $(FIRMWARE_FLAGS) $< -o $@

$(FIRMWARE).hex: $(FIRMWARE).elf
	$(Q)avr-objcopy -O ihex -j .text -j .data $< $@

flash: $(FIRMWARE).hex | $(if $(PORT),setup-flash)
	$(if $(PORT),,$(error Name the board's device, as in: make flash PORT=/dev/ttyACM0))
	avrdude -p atmega328p -c arduino -P $(PORT) -b $(BOOTLOADER_BAUD) -U flash:w:$<:i

# Registers are numbers cast to pointers, and an interrupt handler's name is the compiler's.
AVR_HEADERS = $(dir $(shell avr-gcc -print-file-name=libc.a))../include
lint-c: $(FIRMWARE).tidy
$(FIRMWARE).tidy: $(FIRMWARE_SOURCE) $(FIRMWARE).elf .clang-tidy | setup-lint
	$(Q)avr-gcc $(FIRMWARE_FLAGS) -Werror -fsyntax-only $<
	$(Q)clang-tidy --quiet --checks=-performance-no-int-to-ptr,-bugprone-reserved-identifier $< -- \
	    --target=avr -nostdlibinc -isystem $(AVR_HEADERS) $(FIRMWARE_FLAGS) >$@ 2>&1 || \
	    { cat $@; exit 1; }

BOARD_RIG := $(BUILD)/release/tests/rigs/floor/board
$(BOARD_RIG).o $(LINTED)/tests/rigs/floor/board.o: | setup-simavr
$(BOARD_RIG): $(BOARD_RIG).o $(BUILD)/release/common/base/clock.o
	$(Q)$(CC) $(CFLAGS) $^ -lsimavr -lelf -lm -o $@

.PHONY: setup-simavr
setup-simavr: | setup-firmware
	$(Q)deploy/setup.sh simavr

test test-long bench: $(BOARD_RIG) $(FIRMWARE).elf
$(CHECKED)/tests/unit/floor_firmware_test: | $(BOARD_RIG) $(FIRMWARE).elf

# These tests stand in for boards themselves.
PLUG_TESTS := $(patsubst %,$(CHECKED)/tests/unit/floor_%_test,boards firmware installer osc serial)
$(PLUG_TESTS): $(CHECKED)/tests/rigs/floor/plug.o $(CHECKED)/tests/rigs/floor/watch.o \
               $(call floor_logic,$(CHECKED))
$(CHECKED)/tests/rigs/floor/plug.o $(CHECKED)/tests/rigs/floor/watch.o: | setup-test
