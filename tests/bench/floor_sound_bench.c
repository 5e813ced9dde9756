// The real knoll-floor, with no picture, between nine pseudo-terminals that stand in for its sensor
// boards and a JACK server that stands in for its sound card.
#include "client-vr/floor/sensing/boards.h"
#include "client-vr/floor/sensing/calibration.h"
#include "client-vr/floor/sensing/frames.h"
#include "client-vr/floor/sensing/gait.h"
#include "common/base/clock.h"
#include "common/base/text.h"
#include "tests/bench/support/row.h"
#include "tests/bench/support/timing.h"
#include "tests/rigs/sound/jack.h"
#include "tests/rigs/vr/served.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    BOARDS = 9,
    PERIOD = 128,
    TRIALS = 144,
    TRIAL_FRAMES = 51, // of the boards'; no whole number of periods
    WALKERS = 4,
    WALK_SECONDS = 20,
};

#define TARGET_MILLISECONDS 10
#define TARGET_SHARE 0.15

typedef struct {
    Served served;
    Jack jack;
    Layout layout;
    int boards[BOARDS];
    pid_t floor;
    double due; // the boards' next frames
    uint16_t sequence;
} Rig;

static void write_config(Rig *rig, const char *path) {
    FILE *file = fopen(path, "w");
    rig_require(file, "cannot write the config");
    fprintf(file, "[projection]\nmonitor = none\n[sensors]\ndevices = ");
    for (int board = 0; board < BOARDS; board++) {
        int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
        rig_require(terminal >= 0 && unlockpt(terminal) == 0, "cannot make a terminal");
        fprintf(file, "%s%s", ptsname(terminal), board + 1 < BOARDS ? ", " : "\n");
        rig->boards[board] = terminal;
    }
    fclose(file);
}

// Returns when the first byte went to the board of that tile.
static double send_frames(Rig *rig, const Forces *forces, int tile) {
    rig->due = fmax(rig->due + 1.0 / FRAME_RATE, steady_seconds());
    struct timespec due = {(time_t)rig->due, (long)(1e9 * fmod(rig->due, 1))};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
    double sent = 0;
    for (int board = 0; board < BOARDS; board++) {
        BoardFrame frame = {.board = board, .sequence = rig->sequence};
        for (int sensor = 0; sensor < FRAME_SENSORS; sensor++) {
            int its_tile = board_tile(&rig->layout, board, sensor / CORNER_COUNT);
            double newtons = forces->corners[its_tile][sensor % CORNER_COUNT];
            frame.readings[sensor] =
                (uint16_t)lround(FRAME_FULL_SCALE * newtons / (newtons + CALIBRATION_HALF_SCALE));
        }
        uint8_t bytes[FRAME_SIZE];
        board_frame_encode(&frame, bytes);
        sent = board == board_of_tile(&rig->layout, tile) ? steady_seconds() : sent;
        // Like a board, it does not care whether anyone reads.
        (void)!write(rig->boards[board], bytes, sizeof bytes);
    }
    rig->sequence++;
    return sent;
}

// Milliseconds from the first frame with a foot on the tile to its sound, or INFINITY.
static double stamp(Rig *rig, int tile) {
    Forces forces = {0};
    forces_add_load(&forces, &rig->layout, layout_tile_centre(&rig->layout, tile), 700);
    jack_rig_forget(&rig->jack);
    double sent = send_frames(rig, &forces, tile);
    for (int frame = 1; frame < TRIAL_FRAMES; frame++) {
        send_frames(rig, &forces, tile);
    }
    double heard = rig->jack.heard[tile].first;
    return heard > 0 ? 1e3 * (heard - sent) : INFINITY;
}

static void rest(Rig *rig) {
    for (int frame = 0; frame < FRAME_RATE; frame++) {
        send_frames(rig, &(Forces){0}, 0);
    }
}

static void start_floor(Rig *rig) {
    const char *build = getenv("BUILD");
    char *program = text_format("%s/knoll-floor", build ? build : "build");
    char *config = text_format("%s/floor.ini", rig->served.folder);
    char *link = text_format("http://127.0.0.1:%d/w/%s", rig->served.port, rig->served.world);
    write_config(rig, config);
    setenv("KNOLL_TOKEN", served_address(&rig->served).token, 1);
    rig->floor = fork();
    rig_require(rig->floor >= 0, "cannot start knoll-floor");
    if (rig->floor == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        execl(program, program, link, "--config", config, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    jack_rig_listen(&rig->jack, JACK_CHANNELS);
    rest(rig);
    free(program);
    free(config);
    free(link);
}

// The processor seconds that it and its player have used.
static double stop_floor(Rig *rig) {
    int status;
    struct rusage usage;
    kill(rig->floor, SIGTERM);
    rig_require(wait4(rig->floor, &status, 0, &usage) == rig->floor && status == 0,
                "knoll-floor did not stop cleanly");
    for (int board = 0; board < BOARDS; board++) {
        close(rig->boards[board]);
    }
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

// Each tile in turn, so that it has long been silent.
static void measure_latency(Rig *rig) {
    start_floor(rig);
    double taken[TRIALS];
    for (int trial = 0; trial < TRIALS; trial++) {
        taken[trial] = stamp(rig, trial % JACK_CHANNELS);
    }
    stop_floor(rig);
    double median = median_time(taken, TRIALS);
    rig_require(taken[0] > 0, "a tile sounded before it was stepped on");
    double worst = taken[TRIALS - 1];
    print_row((Row){
        .work = cell("Floor: a force's first byte in, to its first sample out, at a period of %d",
                     PERIOD),
        .measured = cell("%.1f ms; the worst of %d, %.1f ms", median, TRIALS, worst),
        .beside = cell("under %d ms; the paper: 20 ms", TARGET_MILLISECONDS),
        .is_met = worst < TARGET_MILLISECONDS,
    });
}

static void measure_load(Rig *rig) {
    start_floor(rig);
    jack_rig_forget(&rig->jack);
    double start = steady_seconds();
    while (steady_seconds() < start + WALK_SECONDS) {
        Forces forces = {0};
        gait_crowd(&rig->layout, WALKERS, steady_seconds() - start, &forces);
        send_frames(rig, &forces, 0);
    }
    // Its start and stop are counted against the time of the walk.
    double share = stop_floor(rig) / WALK_SECONDS;
    int sounded = 0;
    for (int tile = 0; tile < JACK_CHANNELS; tile++) {
        sounded += rig->jack.heard[tile].peak > 0.05;
    }
    rig_require(sounded > JACK_CHANNELS / 2, "the walkers were not heard");
    print_row((Row){
        .work = cell("Floor: %d channels and %d walkers, with sensing and prints but no picture",
                     JACK_CHANNELS, WALKERS),
        .measured = cell("%.1f%% of a core", 100 * share),
        .beside = cell("under %.0f%%", 100 * TARGET_SHARE),
        .is_met = share < TARGET_SHARE,
    });
}

int main(void) {
    static Rig rig = {.served = {.program = "knoll", .world = "floor"}};
    rig.layout = layout_default();
    served_start(&rig.served);
    served_call(&rig.served, "PUT", "", "{'preset': 'floor'}");
    jack_rig_start(&rig.jack, PERIOD);
    measure_latency(&rig);
    measure_load(&rig);
    jack_rig_stop(&rig.jack);
    served_remove(&rig.served);
    return 0;
}
