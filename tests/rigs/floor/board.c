// A sensor board with no hardware: simavr runs the real firmware, in real time, on a
// pseudo-terminal.
//
//   board FIRMWARE.elf NUMBER LINK
//
// LINK becomes a symbolic link to the terminal, and "ready" is printed. Then it obeys these lines,
// until their end unplugs it:
//
//   newtons SENSOR N      press a sensor that follows the default curve
//   millivolts SENSOR MV  set what the multiplexer sees
//   wait SECONDS          of the board's own time
//   say WORD              print it
//   reset
#include "client-vr/floor/firmware/frame.h"
#include "client-vr/floor/sensing/calibration.h"
#include "common/base/clock.h"

#include <fcntl.h>
#include <math.h>
#include <simavr/avr_adc.h>
#include <simavr/avr_extint.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

enum {
    HERTZ = 16000000,
    SUPPLY_MILLIVOLTS = 5000,
    SLICE_CYCLES = HERTZ / 1000, // as often as USB carries what a board has sent
    JUMPERS = 5,
};

typedef struct {
    avr_t *avr;
    int number, terminal;
    uint32_t millivolts[FRAME_SENSORS];
    uint32_t selected;
    uint8_t sent[256];
    size_t sent_size;
    char script[4096];
    size_t script_size;
    double time, resume; // seconds on the board
} Board;

static void on_select(avr_irq_t *irq, uint32_t port, void *context) {
    (void)irq;
    ((Board *)context)->selected = port >> 2 & (FRAME_SENSORS - 1);
}

static void on_conversion(avr_irq_t *irq, uint32_t value, void *context) {
    (void)irq, (void)value;
    Board *board = context;
    avr_raise_irq(avr_io_getirq(board->avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0),
                  board->millivolts[board->selected]);
}

static void on_byte(avr_irq_t *irq, uint32_t byte, void *context) {
    (void)irq;
    Board *board = context;
    if (board->sent_size < sizeof board->sent) {
        board->sent[board->sent_size++] = (uint8_t)byte;
    }
}

// The pace is kept a slice at a time, not by simavr.
static void skip_sleep(avr_t *avr, avr_cycle_count_t cycles) {
    (void)avr, (void)cycles;
}

static void watch(Board *board, uint32_t device, int line, avr_irq_notify_t notify) {
    avr_irq_register_notify(avr_io_getirq(board->avr, device, line), notify, board);
}

// D2 and D3 could also be interrupts, which simavr would poll on every cycle.
static void free_interrupt_pins(const Board *board) {
    avr_extint_set_strict_lvl_trig(board->avr, 0, 0);
    avr_extint_set_strict_lvl_trig(board->avr, 1, 0);
}

// Only the fitted jumpers pull their pins down. The firmware's pull-ups must raise the rest.
static void wire(Board *board) {
    avr_ioport_external_t jumpers = {.name = 'B', .mask = board->number, .value = 0};
    avr_ioctl(board->avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('B'), &jumpers);
    free_interrupt_pins(board);
    uint32_t no_console = 0;
    avr_ioctl(board->avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_console);
    watch(board, AVR_IOCTL_IOPORT_GETIRQ('D'), IOPORT_IRQ_REG_PORT, on_select);
    watch(board, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER, on_conversion);
    watch(board, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT, on_byte);
}

static bool power_up(Board *board, const char *path) {
    static elf_firmware_t firmware;
    if (elf_read_firmware(path, &firmware) != 0) {
        return false;
    }
    firmware.frequency = HERTZ;
    firmware.vcc = firmware.avcc = firmware.aref = SUPPLY_MILLIVOLTS;
    board->avr = avr_make_mcu_by_name("atmega328p");
    avr_init(board->avr);
    avr_load_firmware(board->avr, &firmware);
    board->avr->sleep = skip_sleep;
    wire(board);
    return true;
}

static bool plug_in(Board *board, const char *link) {
    board->terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    struct termios modes;
    if (board->terminal < 0 || unlockpt(board->terminal) || tcgetattr(board->terminal, &modes)) {
        return false;
    }
    cfmakeraw(&modes);
    return !tcsetattr(board->terminal, TCSANOW, &modes) && !symlink(ptsname(board->terminal), link);
}

static void obey(Board *board, const char *line, FILE *out) {
    const char *rest = line + strcspn(line, " ");
    char *end;
    double first = strtod(rest, &end), second = strtod(end, NULL);
    uint32_t *input = first >= 0 && first < FRAME_SENSORS ? &board->millivolts[(int)first] : NULL;
    if (input && strncmp(line, "newtons ", 8) == 0) {
        *input = (uint32_t)lround(SUPPLY_MILLIVOLTS * second / (second + CALIBRATION_HALF_SCALE));
    } else if (input && strncmp(line, "millivolts ", 11) == 0) {
        *input = (uint32_t)second;
    } else if (strncmp(line, "wait ", 5) == 0) {
        board->resume = board->time + first;
    } else if (strncmp(line, "say ", 4) == 0) {
        fprintf(out, "%s\n", rest + 1);
        fflush(out);
    } else if (strcmp(line, "reset") == 0) {
        avr_reset(board->avr);
        board->selected = 0;
        free_interrupt_pins(board);
        // simavr forgets its pins' levels, but not that it has already reported them.
        for (int pin = 0; pin < JUMPERS; pin++) {
            avr_raise_irq(avr_io_getirq(board->avr, AVR_IOCTL_IOPORT_GETIRQ('B'), pin), 0);
        }
    } else {
        fprintf(stderr, "board: cannot obey \"%s\"\n", line);
        exit(2);
    }
}

// False once the script has ended.
static bool follow_script(Board *board, FILE *out) {
    while (board->time >= board->resume) {
        char *end = memchr(board->script, '\n', board->script_size);
        if (end) {
            *end = '\0';
            obey(board, board->script, out);
            board->script_size -= end + 1 - board->script;
            memmove(board->script, end + 1, board->script_size);
            continue;
        }
        ssize_t got = read(STDIN_FILENO, board->script + board->script_size,
                           sizeof board->script - board->script_size);
        if (got <= 0) {
            return got < 0;
        }
        board->script_size += got;
    }
    return true;
}

static void run_slice(Board *board) {
    avr_cycle_count_t start = board->avr->cycle;
    while (board->avr->cycle - start < SLICE_CYCLES) {
        int state = avr_run(board->avr);
        if (state == cpu_Done || state == cpu_Crashed) {
            fprintf(stderr, "board: the firmware stopped\n");
            exit(1);
        }
    }
    board->time += (double)(board->avr->cycle - start) / HERTZ;
    // As on a wire, what nobody reads is lost.
    ssize_t taken = write(board->terminal, board->sent, board->sent_size);
    (void)taken;
    board->sent_size = 0;
}

// After a stall on a busy machine it goes on at the usual pace, and does not rush to catch up.
static void keep_pace(const Board *board, double *origin) {
    double ahead = *origin + board->time - steady_seconds();
    if (ahead > 0) {
        usleep((useconds_t)(ahead * 1e6));
    } else if (ahead < -0.02) {
        *origin -= ahead;
    }
}

int main(int count, char **words) {
    static Board board;
    if (count != 4) {
        fprintf(stderr, "usage: board FIRMWARE.elf NUMBER LINK\n");
        return 2;
    }
    // simavr chatters on the standard output.
    FILE *out = fdopen(dup(STDOUT_FILENO), "w");
    board.number = (int)strtol(words[2], NULL, 10) & ((1 << JUMPERS) - 1);
    if (!out || !freopen("/dev/null", "w", stdout) || !power_up(&board, words[1]) ||
        !plug_in(&board, words[3])) {
        perror("board");
        return 1;
    }
    fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK);
    obey(&board, "say ready", out);
    double origin = steady_seconds();
    while (follow_script(&board, out)) {
        run_slice(&board);
        keep_pace(&board, &origin);
    }
    unlink(words[3]);
    return 0;
}
