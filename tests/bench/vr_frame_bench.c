// What a frame of the headset client costs, drawing aside, on a served 4097x4097 world. Frames come
// at 90 Hz, and the time is that of all the client's threads, with a copy of each page handed over.
#include "tests/bench/bench.h"
#include "tests/rigs/vr/puppet.h"

enum {
    GESTURES = 4,
    GESTURE_FRAMES = 135,
    MOST_TRIANGLES = 500000,
    MOST_WITH_SCENERY = 2000000,
};

#define RUNNING_SPEED 4 // metres a second
#define TARGET_SHARE 0.2
#define GESTURE_LENGTH 0.4f // metres

typedef struct {
    int frames, changed_frames;
    double milliseconds;
    double slowest; // milliseconds of one frame, on the frame's own thread
    int64_t uploads;
    int triangles; // the most
} Tally;

static double thread_milliseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e3 * (double)time.tv_sec + 1e-6 * (double)time.tv_nsec;
}

static void timed_frame(Puppet *puppet, Tally *tally) {
    double start = milliseconds_now();
    double own_start = thread_milliseconds();
    puppet_frame(puppet);
    double own = thread_milliseconds() - own_start;
    double rest = fmax(FRAME_SECONDS - 1e-3 * own, 0);
    nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * rest)}, NULL);
    tally->milliseconds += milliseconds_now() - start;
    tally->slowest = fmax(tally->slowest, own);
    tally->frames++;
    tally->changed_frames += puppet->output.scene.ground.upload_count > 0;
    tally->uploads += puppet->output.scene.ground.upload_count;
    tally->triangles = int_max(tally->triangles, puppet_triangles(puppet));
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

static void measure_previews(const Served *served, Scheme scheme, const char *name) {
    Puppet *puppet = puppet_new(served_address(served), NULL, scheme);
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, 0));
    int64_t first_uploads = puppet->uploads;
    Tally tally = {0};
    for (int index = 0; index < GESTURES; index++) {
        preview(puppet, index, &tally);
    }
    double each = tally.milliseconds / tally.frames;
    double share = each / (1e3 * FRAME_SECONDS);
    printf(
        "A headset frame, previewing a %s on 4097x4097\t%.2f ms, %.0f%% of a 90 Hz frame; the "
        "frame loop's slowest %.2f ms; the ground changes %.0f times a second\tat most 20%%\t%s\n",
        name, each, 100 * share, tally.slowest,
        tally.changed_frames / (tally.frames * FRAME_SECONDS),
        share < TARGET_SHARE ? "met" : "missed");
    double kilobytes = sizeof *puppet->pages / 1e3;
    printf("Handed to the graphics card meanwhile\t%.0f kB a frame\tto begin with: %.0f kB\t\n",
           kilobytes * (double)tally.uploads / tally.frames, kilobytes * (double)first_uploads);
    puppet_free(puppet);
}

// The head comes down from where it starts to just above the ground, and crosses the table.
static void measure_triangles(const Served *served) {
    Puppet *puppet = puppet_new(served_address(served), NULL, SCHEME_SAND);
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, 0));
    Tally tally = {0};
    vec3s start = puppet->input.head.position;
    vec3s end = place_above(in_ground(puppet, 0.2f, -0.9f), 0.02f);
    for (int frame = 1; frame <= 2 * GESTURE_FRAMES; frame++) {
        puppet->input.head.position = glms_vec3_lerp(start, end, 0.5f * frame / GESTURE_FRAMES);
        timed_frame(puppet, &tally);
    }
    printf("Triangles of ground for an eye, leaning in to 4097x4097\tup to %d, at %.2f ms a "
           "frame\tat most %d\t%s\n",
           tally.triangles, tally.milliseconds / tally.frames, MOST_TRIANGLES,
           tally.triangles <= MOST_TRIANGLES ? "met" : "missed");
    puppet_free(puppet);
}

// The user steps inside, and runs through the middle of it.
static void measure_forest(const Served *served) {
    Puppet *puppet = puppet_new(served_address(served), NULL, SCHEME_SAND);
    PUPPET_UNTIL(puppet, puppet_is_at(puppet, 0) && puppet->scenery.objects > 0);
    puppet_toggle_menu(puppet, HAND_RIGHT);
    puppet_press(puppet, "Step inside");
    puppet_aim(puppet, HAND_RIGHT, in_ground(puppet, 0, -0.7f));
    puppet_trigger(puppet, HAND_RIGHT, 1);
    puppet_trigger(puppet, HAND_RIGHT, 0);
    int plans = puppet->scenery.plans;
    PUPPET_UNTIL(puppet, puppet->scenery.plans > plans && puppet->scenery.is_final);
    rig_require(puppet->output.scene.life_size, "the user is not inside");
    Tally tally = {0};
    int triangles = 0, draws = 0;
    for (int frame = 0; frame < 2 * GESTURE_FRAMES; frame++) {
        puppet->input.head.position.z -= (float)(RUNNING_SPEED * FRAME_SECONDS);
        timed_frame(puppet, &tally);
        triangles = int_max(triangles, puppet->scenery.triangles + puppet_triangles(puppet));
        draws = int_max(draws, puppet->scenery.draws);
    }
    double share = tally.milliseconds / tally.frames / (1e3 * FRAME_SECONDS);
    printf("A headset frame, running through a forest of %d trees\t%.2f ms, %.0f%% of a 90 Hz "
           "frame; the frame loop's slowest %.2f ms\tat most 20%%\t%s\n",
           puppet->scenery.objects, tally.milliseconds / tally.frames, 100 * share, tally.slowest,
           share < TARGET_SHARE ? "met" : "missed");
    printf("Triangles for an eye in that forest\tup to %d with the ground, and %d draw calls of "
           "scenery\tat most %d\t%s\n",
           triangles, draws, MOST_WITH_SCENERY, triangles <= MOST_WITH_SCENERY ? "met" : "missed");
    puppet_free(puppet);
}

int main(void) {
    Served served = {.program = "knoll", .world = "hills"};
    served_start(&served);
    served_call(&served, "PUT", "", "{'size': [4097, 4097], 'cell': 4, 'preset': 'mountains'}");
    measure_previews(&served, SCHEME_SAND, "push");
    measure_previews(&served, SCHEME_MESH, "pull");
    measure_triangles(&served);
    served_call(&served, "PUT", "", "{'size': [821, 821], 'cell': 4, 'flat': 50, 'force': true}");
    served_call(&served, "POST", "/layouts", "{'model': 'forest'}");
    measure_forest(&served);
    served_remove(&served);
    return 0;
}
