// What a frame of the headset client costs, drawing aside, on a served 4097x4097 world. Frames come
// at 90 Hz, and the time is that of all the client's threads, with a copy of each page handed over.
#include "common/base/clock.h"
#include "tests/bench/support/ground.h"
#include "tests/rigs/vr/puppet.h"

#include <signal.h>

enum {
    SIDE = 4097,
    FOREST_SIDE = 821, // for 100,000 trees
    GESTURES = 4,
    GESTURE_FRAMES = 135,
    MOST_TRIANGLES = 500000,
    MOST_WITH_SCENERY = 2000000,
};

#define RUNNING_SPEED 4 // metres a second
#define TARGET_SHARE 0.2
#define MOST_UPLOADED 0.05  // of all the pages in view
#define GESTURE_LENGTH 0.4f // metres

typedef struct {
    int frames, changed_frames;
    double milliseconds;
    double slowest; // milliseconds of one frame, on the frame's own thread
    double longest; // the same by the clock, so with any waiting
    int64_t uploads, first_uploads;
    int triangles, draws, trees; // the most
} Tally;

static double each_frame(Tally tally) {
    return tally.milliseconds / tally.frames;
}

static double share_of_frame(Tally tally) {
    return each_frame(tally) / (1e3 * FRAME_SECONDS);
}

static void timed_frame(Puppet *puppet, Tally *tally) {
    double start = milliseconds_now();
    double own_start = milliseconds_on(CLOCK_THREAD_CPUTIME_ID);
    double clock_start = milliseconds_on(CLOCK_MONOTONIC);
    puppet_frame(puppet);
    tally->longest = fmax(tally->longest, milliseconds_on(CLOCK_MONOTONIC) - clock_start);
    double own = milliseconds_on(CLOCK_THREAD_CPUTIME_ID) - own_start;
    pause_seconds(FRAME_SECONDS - 1e-3 * own);
    tally->milliseconds += milliseconds_now() - start;
    tally->slowest = fmax(tally->slowest, own);
    tally->frames++;
    tally->changed_frames += puppet->output.scene.ground.upload_count > 0;
    tally->uploads += puppet->output.scene.ground.upload_count;
    tally->triangles =
        int_max(tally->triangles, puppet->scenery.triangles + puppet_triangles(puppet));
    tally->draws = int_max(tally->draws, puppet->scenery.draws);
}

// A little under the ground, at a place of the table.
static vec3s in_ground(Puppet *puppet, float x, float z) {
    Pose down = {{{x, 2, z}}, glms_quat(-GLM_PI_2f, 1, 0, 0)};
    float distance;
    rig_require(sculptor_pick(puppet->sculptor, down, &distance), "no ground there");
    return place_along(down, distance + 0.01f);
}

// The head sways as the hand moves. The gesture is given up, so that the next finds the same
// ground.
static void preview(Puppet *puppet, int index, Tally *tally) {
    float z = -0.35f - 0.2f * (float)index;
    vec3s from = in_ground(puppet, -GESTURE_LENGTH / 2, z);
    vec3s to = in_ground(puppet, GESTURE_LENGTH / 2, z - 0.1f);
    puppet_move(puppet, HAND_RIGHT, from);
    puppet_trigger(puppet, HAND_RIGHT, 1);
    for (int frame = 1; frame <= GESTURE_FRAMES; frame++) {
        float share = (float)frame / GESTURE_FRAMES;
        puppet->input.hands[HAND_RIGHT].grip.position = glms_vec3_lerp(from, to, share);
        puppet->input.head.position.x = 0.1f * sinf(2 * GLM_PIf * share);
        timed_frame(puppet, tally);
    }
    puppet->input.hands[HAND_RIGHT].tracked = false;
    puppet_trigger(puppet, HAND_RIGHT, 0);
}

static Puppet *join(const Served *served, Scheme scheme) {
    Puppet *puppet = puppet_new(served_address(served), NULL, scheme);
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, 0));
    return puppet;
}

static Tally time_previews(const Served *served, Scheme scheme) {
    Puppet *puppet = join(served, scheme);
    Tally tally = {.first_uploads = puppet->uploads};
    for (int index = 0; index < GESTURES; index++) {
        preview(puppet, index, &tally);
    }
    puppet_free(puppet);
    return tally;
}

// The head comes down from where it starts to just above the ground, and crosses the table.
static Tally time_leaning_in(const Served *served, bool suspends_server) {
    Puppet *puppet = join(served, SCHEME_SAND);
    Tally tally = {0};
    vec3s start = puppet->input.head.position;
    vec3s end = place_above(in_ground(puppet, 0.2f, -0.9f), 0.02f);
    kill(served->pid, suspends_server ? SIGSTOP : SIGCONT);
    for (int frame = 1; frame <= 2 * GESTURE_FRAMES; frame++) {
        puppet->input.head.position = glms_vec3_lerp(start, end, 0.5f * frame / GESTURE_FRAMES);
        timed_frame(puppet, &tally);
    }
    kill(served->pid, SIGCONT);
    puppet_free(puppet);
    return tally;
}

// The user steps inside, and runs through the middle of it.
static Tally time_forest(const Served *served, int side) {
    served_call(served, "PUT", "",
                cell("{'size': [%d, %d], 'cell': 4, 'flat': 50, 'force': true}", side, side).text);
    served_call(served, "POST", "/layouts", "{'model': 'forest'}");
    Puppet *puppet = join(served, SCHEME_SAND);
    PUPPET_UNTIL(puppet, puppet->scenery.objects > 0);
    puppet_toggle_menu(puppet, HAND_RIGHT);
    puppet_press(puppet, "Step inside");
    puppet_aim(puppet, HAND_RIGHT, in_ground(puppet, 0, -0.7f));
    puppet_trigger(puppet, HAND_RIGHT, 1);
    puppet_trigger(puppet, HAND_RIGHT, 0);
    int plans = puppet->scenery.plans;
    PUPPET_UNTIL(puppet, puppet->scenery.plans > plans && puppet->scenery.is_final);
    rig_require(puppet->output.scene.life_size, "the user is not inside");
    Tally tally = {0};
    for (int frame = 0; frame < 2 * GESTURE_FRAMES; frame++) {
        puppet->input.head.position.z -= (float)(RUNNING_SPEED * FRAME_SECONDS);
        timed_frame(puppet, &tally);
    }
    tally.trees = puppet->scenery.objects;
    puppet_free(puppet);
    return tally;
}

typedef struct {
    Tally push, pull, leaning;
} Table;

static Table time_table(const Served *served, int side) {
    served_call(
        served, "PUT", "",
        cell("{'size': [%d, %d], 'cell': 4, 'preset': 'mountains', 'force': true}", side, side)
            .text);
    return (Table){.push = time_previews(served, SCHEME_SAND),
                   .pull = time_previews(served, SCHEME_MESH),
                   .leaning = time_leaning_in(served, false)};
}

static void print_frames(CellText work, Tally tally, Tally tenth, const char *size) {
    print_row((Row){
        .work = work,
        .measured = cell("%.2f ms, %.0f%% of a 90 Hz frame; the frame loop's slowest %.2f ms; the "
                         "ground changes %.0f times a second",
                         each_frame(tally), 100 * share_of_frame(tally), tally.slowest,
                         tally.changed_frames / (tally.frames * FRAME_SECONDS)),
        .beside = cell("at most %.0f%%", 100 * TARGET_SHARE),
        .is_met = share_of_frame(tally) < TARGET_SHARE,
        .growth = growth("time", each_frame(tenth), each_frame(tally), size),
    });
}

static void print_previews(const char *gesture, Tally tally, Tally tenth) {
    print_frames(cell("A headset frame, previewing a %s on %dx%d", gesture, SIDE, SIDE), tally,
                 tenth, "samples");
    double kilobytes = sizeof *(Puppet){0}.pages / 1e3;
    double each = kilobytes * (double)tally.uploads / tally.frames;
    double whole = kilobytes * (double)tally.first_uploads;
    print_row((Row){
        .work = cell("Handed to the graphics card meanwhile"),
        .measured = cell("%.0f kB a frame", each),
        .beside =
            cell("the whole view: %.0f kB; at most %.0f%% of that", whole, 100 * MOST_UPLOADED),
        .is_met = each <= MOST_UPLOADED * whole,
        .growth = growth("bytes", (double)tenth.uploads, (double)tally.uploads, "samples"),
    });
}

static void measure_table(const Served *served) {
    Table tenth = time_table(served, side_of_tenth(SIDE));
    Table table = time_table(served, SIDE);
    print_previews("push", table.push, tenth.push);
    print_previews("pull", table.pull, tenth.pull);
    print_row((Row){
        .work = cell("Triangles of ground for an eye, leaning in to %dx%d", SIDE, SIDE),
        .measured = cell("up to %d, at %.2f ms a frame", table.leaning.triangles,
                         each_frame(table.leaning)),
        .beside = cell("at most %d", MOST_TRIANGLES),
        .is_met = table.leaning.triangles <= MOST_TRIANGLES,
        .growth = growth("triangles", tenth.leaning.triangles, table.leaning.triangles, "samples"),
    });
    Tally unanswered = time_leaning_in(served, true);
    print_row((Row){
        .work = cell("Leaning in with the server suspended: the longest frame, waiting included"),
        .measured = cell("%.2f ms", unanswered.longest),
        .beside = cell("under a 90 Hz frame, %.1f ms", 1e3 * FRAME_SECONDS),
        .is_met = unanswered.longest < 1e3 * FRAME_SECONDS,
    });
}

static void measure_forest(const Served *served) {
    Tally tenth = time_forest(served, side_of_tenth(FOREST_SIDE));
    Tally tally = time_forest(served, FOREST_SIDE);
    print_frames(cell("A headset frame, running through a forest of %d trees", tally.trees), tally,
                 tenth, "trees");
    print_row((Row){
        .work = cell("Triangles for an eye in that forest"),
        .measured = cell("up to %d with the ground, and %d draw calls of scenery", tally.triangles,
                         tally.draws),
        .beside = cell("at most %d", MOST_WITH_SCENERY),
        .is_met = tally.triangles <= MOST_WITH_SCENERY,
        .growth = growth("triangles", tenth.triangles, tally.triangles, "trees"),
    });
}

int main(void) {
    Served served = {.program = "knoll", .world = "hills"};
    served_start(&served);
    measure_table(&served);
    measure_forest(&served);
    served_remove(&served);
    return 0;
}
