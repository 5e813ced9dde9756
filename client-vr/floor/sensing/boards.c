#include "client-vr/floor/sensing/boards.h"

#include "client-vr/floor/sensing/finder.h"
#include "client-vr/world/vigil.h"
#include "common/base/clock.h"
#include "common/base/memory.h"

#include <errno.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#define LOST_SECONDS 0.25
#define SILENT_SECONDS 5.0 // well over what a bootloader takes
#define STRIDE_SECONDS ((double)MOST_AT_ONCE / FRAME_RATE)

enum {
    WAIT_MILLISECONDS = 4,
    REPEAT_WINDOW = 8,     // frames; one from further back means a restart
    LONGEST_GAP = 1 << 10, // frames; so does one from further ahead
    MOST_AT_ONCE = 5,      // frames from a line in one wait
};

const Param board_params[] = {
    {PARAM(BoardSettings, devices, PARAM_TEXT),
     .help = "Where to look for sensor boards: usb (as when empty), none, or paths and patterns "
             "such as /dev/ttyACM*, with commas between them."},
    {PARAM(BoardSettings, calibration, PARAM_TEXT),
     .help = "The file that keeps the sensors' tare and calibration."},
    {0},
};

typedef struct {
    Serial serial;
    BoardReader reader;
    uint8_t bytes[MOST_AT_ONCE * FRAME_SIZE]; // of this wait
    int size;                                 // -1 once the device has gone
    double heard;                             // as a board's: its last frame, or its opening
    bool has_spoken, has_babbled, was_told_of;
} Line;

struct Boards {
    Listener listener;
    Finder *finder; // NULL if none are wanted
    int poller;     // an epoll, since poll() would ask every line at each of thousands of waits a
                    // second
    int wanted;
    double origin, time;
    Vigil listened;
    bool has_told_of_absent;
    SerialList strangers; // those told of
    Line lines[SERIAL_MOST];
    int line_count;
    BoardState states[FRAME_BOARDS];
};

static int blocks_across(const Layout *layout) {
    return (int)(layout->columns + 1) / 2;
}

int board_tile(const Layout *layout, int board, int place) {
    int column = board % blocks_across(layout) * 2 + place % 2;
    int row = board / blocks_across(layout) * 2 + place / 2;
    return column < layout->columns && row < layout->rows ? row * (int)layout->columns + column
                                                          : -1;
}

int board_of_tile(const Layout *layout, int tile) {
    int column = tile % (int)layout->columns, row = tile / (int)layout->columns;
    return row / 2 * blocks_across(layout) + column / 2;
}

Boards *boards_open(const BoardSettings *settings, const Layout *layout, Listener listener,
                    Error *error) {
    bool is_off = strcasecmp(settings->devices, "none") == 0;
    int wanted = is_off ? 0 : board_of_tile(layout, layout_tile_count(layout) - 1) + 1;
    if (wanted > FRAME_BOARDS) {
        error_set(error, ERROR_INVALID,
                  "this floor would take %d sensor boards, and there can be only %d; make it "
                  "smaller, or set devices = none and send forces over OSC",
                  wanted, FRAME_BOARDS);
        return NULL;
    }
    int poller = epoll_create1(EPOLL_CLOEXEC);
    if (poller < 0) {
        error_set(error, ERROR_UNAVAILABLE, "cannot wait for the sensors: %s", strerror(errno));
        return NULL;
    }
    Finder *finder = is_off ? NULL : finder_new(settings->devices, listener, error);
    if (!is_off && !finder) {
        close(poller);
        return NULL;
    }
    Boards *boards = memory_new(1, sizeof *boards);
    boards->listener = listener;
    boards->finder = finder;
    boards->poller = poller;
    boards->wanted = wanted;
    boards->origin = steady_seconds();
    return boards;
}

void boards_wake_for(Boards *boards, int descriptor) {
    if (descriptor >= 0) {
        epoll_ctl(boards->poller, EPOLL_CTL_ADD, descriptor,
                  &(struct epoll_event){.events = EPOLLIN, .data.fd = descriptor});
    }
}

static void lose(Boards *boards, int board, const char *reason) {
    BoardState *state = &boards->states[board];
    state->is_live = false;
    listener_tell(&boards->listener, "board %d is lost: %s %s", board, state->path, reason);
}

static void drop_line(Boards *boards, Line *line, bool is_stranger) {
    epoll_ctl(boards->poller, EPOLL_CTL_DEL, line->serial.descriptor, NULL);
    finder_give_back(boards->finder, &line->serial, is_stranger, boards->time);
    *line = boards->lines[--boards->line_count];
}

void boards_close(Boards *boards) {
    if (!boards) {
        return;
    }
    while (boards->line_count > 0) {
        drop_line(boards, &boards->lines[0], false);
    }
    if (boards->finder) {
        finder_free(boards->finder);
    }
    close(boards->poller);
    free(boards);
}

// Whether the frame's number is this line's to use.
static bool is_entitled(Boards *boards, Line *line, int board) {
    const BoardState *state = &boards->states[board];
    bool is_twin = state->is_live && strcmp(state->path, line->serial.path) != 0;
    if (board < boards->wanted && !is_twin) {
        return true;
    }
    if (!line->was_told_of && is_twin) {
        listener_tell(&boards->listener, "%s and %s both say they are board %d: check the jumpers",
                      state->path, line->serial.path, board);
    } else if (!line->was_told_of) {
        listener_tell(&boards->listener,
                      "%s says it is board %d, and this floor's go up to %d: check its jumpers",
                      line->serial.path, board, boards->wanted - 1);
    }
    line->was_told_of = true;
    return false;
}

// False for a frame that has been seen.
static bool admit(Boards *boards, const Line *line, const BoardFrame *frame) {
    BoardState *state = &boards->states[frame->board];
    uint16_t ahead = frame->sequence - state->sequence, behind = state->sequence - frame->sequence;
    if (!state->is_live) {
        memcpy(state->path, line->serial.path, sizeof state->path);
        listener_tell(&boards->listener, "board %d is on %s", frame->board, state->path);
    } else if (behind < REPEAT_WINDOW) {
        return false;
    } else if (ahead > LONGEST_GAP) {
        listener_tell(&boards->listener, "board %d has restarted", frame->board);
    } else {
        state->lost_frames += ahead - 1;
    }
    state->is_live = true;
    state->heard = boards_listened(boards);
    state->sequence = frame->sequence;
    state->frames++;
    return true;
}

// Returns whether there may be more.
static bool read_line(Line *line, uint32_t events) {
    line->size = events ? serial_read(&line->serial, line->bytes, sizeof line->bytes) : 0;
    if (line->size == 0 && events & (EPOLLHUP | EPOLLERR)) {
        line->size = -1;
    }
    line->has_babbled |= line->size > 0;
    return line->size == sizeof line->bytes;
}

static void take_frames(Boards *boards, Line *line, FrameSink *sink, void *context) {
    for (int at = 0; at < line->size; at++) {
        BoardFrame frame;
        if (!board_reader_push(&line->reader, line->bytes[at], &frame)) {
            continue;
        }
        line->has_spoken = true;
        line->heard = boards_listened(boards);
        if (is_entitled(boards, line, frame.board) && admit(boards, line, &frame)) {
            sink(context, &frame);
        }
    }
}

static void unplug(Boards *boards, Line *line) {
    for (int board = 0; board < boards->wanted; board++) {
        const BoardState *state = &boards->states[board];
        if (state->is_live && strcmp(state->path, line->serial.path) == 0) {
            lose(boards, board, "was unplugged");
        }
    }
    drop_line(boards, line, false);
}

// A board that has hung is opened again, which resets it.
static void give_up_on(Boards *boards, Line *line) {
    const char *path = line->serial.path;
    if (!line->has_spoken && !serial_list_has(&boards->strangers, path)) {
        serial_list_add(&boards->strangers, path);
        listener_tell(&boards->listener, "%s sends %s: if it is a sensor board, flash the firmware",
                      path, line->has_babbled ? "no sensor frames" : "nothing");
    }
    drop_line(boards, line, !line->has_spoken);
}

static void notice_silence(Boards *boards) {
    double now = boards_listened(boards);
    bool tells_of_absent = !boards->has_told_of_absent && now > SILENT_SECONDS;
    boards->has_told_of_absent |= tells_of_absent;
    for (int board = 0; board < boards->wanted; board++) {
        const BoardState *state = &boards->states[board];
        if (state->is_live && now - state->heard > LOST_SECONDS) {
            lose(boards, board, "has fallen silent");
        } else if (tells_of_absent && !state->path[0]) {
            listener_tell(&boards->listener, "board %d has not been found: check its cable", board);
        }
    }
    for (int i = boards->line_count - 1; i >= 0; i--) {
        if (now - boards->lines[i].heard > SILENT_SECONDS) {
            give_up_on(boards, &boards->lines[i]);
        }
    }
}

static uint32_t events_of(const Line *line, const struct epoll_event *ready, int count) {
    for (int i = 0; i < count; i++) {
        if (ready[i].data.fd == line->serial.descriptor) {
            return ready[i].events;
        }
    }
    return 0;
}

// If this thread was held up, the frames that piled up are taken a few at a time, and the time goes
// on as it did for them. So a step that came and went meanwhile is still found.
static void read_lines(Boards *boards) {
    struct epoll_event ready[2 * SERIAL_MOST];
    int count = epoll_wait(boards->poller, ready, COUNT_OF(ready), WAIT_MILLISECONDS);
    double now = steady_seconds() - boards->origin;
    bool is_late = now > boards->time + STRIDE_SECONDS;
    bool has_more = false;
    for (Line *line = boards->lines; line < boards->lines + boards->line_count; line++) {
        // When late, all are read, or a board that has spoken since would seem silent.
        has_more |= read_line(line, events_of(line, ready, count) | (is_late ? EPOLLIN : 0));
    }
    boards->time = is_late && has_more ? boards->time + STRIDE_SECONDS : now;
}

double boards_wait(Boards *boards, FrameSink *sink, void *context) {
    read_lines(boards);
    if (boards->finder && finder_has_searched(boards->finder)) {
        vigil_keep(&boards->listened, boards->time);
    }
    for (int i = boards->line_count - 1; i >= 0; i--) {
        Line *line = &boards->lines[i];
        take_frames(boards, line, sink, context);
        if (line->size < 0) {
            unplug(boards, line);
        }
    }
    notice_silence(boards);
    Serial serial;
    while (boards->finder && finder_take(boards->finder, boards->time, &serial)) {
        boards->lines[boards->line_count++] =
            (Line){.serial = serial, .heard = boards_listened(boards)};
        boards_wake_for(boards, serial.descriptor);
    }
    return boards->time;
}

double boards_listened(const Boards *boards) {
    return boards->listened.seconds;
}

int boards_wanted(const Boards *boards) {
    return boards->wanted;
}

int boards_live(const Boards *boards) {
    int count = 0;
    for (int board = 0; board < boards->wanted; board++) {
        count += boards->states[board].is_live;
    }
    return count;
}

const BoardState *boards_state(const Boards *boards, int board) {
    return &boards->states[board];
}
