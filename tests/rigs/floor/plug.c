#include "tests/rigs/floor/plug.h"

#include "client-vr/floor/sensing/calibration.h"
#include "common/base/numeric.h"
#include "tests/unit/support/expect.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

void plug_in(Plug *plug, const char *folder, const char *name, int board) {
    *plug = (Plug){.board = board, .noisy = -1};
    plug->terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    struct termios modes;
    assert_int_equal(unlockpt(plug->terminal), 0);
    assert_int_equal(tcgetattr(plug->terminal, &modes), 0);
    modes.c_lflag &= ~ECHO; // the rest is the reader's to set
    assert_int_equal(tcsetattr(plug->terminal, TCSANOW, &modes), 0);
    snprintf(plug->link, sizeof plug->link, "%s/%s", folder, name);
    assert_int_equal(symlink(ptsname(plug->terminal), plug->link), 0);
}

void plug_out(Plug *plug) {
    if (atomic_exchange(&plug->is_streaming, false)) {
        pthread_join(plug->thread, NULL);
    }
    unlink(plug->link);
    close(plug->terminal);
}

uint16_t reading_for(double newtons) {
    return (uint16_t)lround(FRAME_FULL_SCALE * newtons / (newtons + CALIBRATION_HALF_SCALE));
}

void plug_press(Plug *plug, int place, double newtons) {
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        plug->readings[place * CORNER_COUNT + corner] = reading_for(newtons / CORNER_COUNT);
    }
}

// As on a wire, what nobody reads is lost.
void plug_send_bytes(const Plug *plug, const void *bytes, size_t size) {
    ssize_t taken = write(plug->terminal, bytes, size);
    (void)taken;
}

void plug_send_frame(Plug *plug) {
    BoardFrame frame = {.board = plug->board, .sequence = plug->sequence++};
    for (int sensor = 0; sensor < FRAME_SENSORS; sensor++) {
        frame.readings[sensor] =
            sensor == plug->noisy ? random_next(&plug->seed) % 600 : plug->readings[sensor];
    }
    uint8_t bytes[FRAME_SIZE];
    board_frame_encode(&frame, bytes);
    plug_send_bytes(plug, bytes, sizeof bytes);
}

static void *stream(void *context) {
    Plug *plug = context;
    while (plug->is_streaming) {
        for (int i = 0; i < 16; i++) {
            plug_send_frame(plug);
        }
        usleep(4000);
    }
    return NULL;
}

void plug_stream(Plug *plug) {
    plug->is_streaming = true;
    assert_int_equal(pthread_create(&plug->thread, NULL, stream, plug), 0);
}
