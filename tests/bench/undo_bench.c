// What an undo costs as the history grows, in a real world file, by CPU time with the commit
// included.
#include "common/base/text.h"
#include "server/room/world/flipping.h"
#include "server/room/world/steps.h"
#include "tests/bench/support/ground.h"

#include <unistd.h>

enum {
    SIDE = 1025,
    STEPS_PER_COMMIT = 500, // as `knoll apply` sends them, which is the cheapest way to apply
    ROUNDS = 9,
    EDITS = 10000,
    // An undo replays from the cut before, so it is measured at every distance from one.
    LAST_STROKES = 128,
};

typedef struct {
    char folder[32];
    char *path;
    World *world;
    uint64_t random;
} Bench;

static const Author author = {.identity = {{1}}, .name = "Bench"};

static void commit(Bench *bench) {
    require(world_commit(bench->world, &error));
    world_begin(bench->world);
}

// From JSON text, as every edit arrives. Returns the entry.
static int64_t dab(Bench *bench, bool smooths, double x, double y, double outer) {
    Op op = op_of(cell("{'op': %s, 'at': [[%.3f, %.3f]], 'outer': %g}",
                       smooths ? "'smooth'" : "'raise', 'amount': 1", x, y, outer),
                  bench->world->grid);
    json_t *answer = world_step(bench->world, &author, &(Digest){0}, &op, NULL, &error);
    require(answer);
    int64_t entry = json_integer_at(answer, "id");
    json_decref(answer);
    op_free(&op);
    return entry;
}

// Dabs of radius 16 within a square of 300 m.
static void scatter(Bench *bench, int count, bool half_smooth) {
    for (int i = 0; i < count; i++) {
        double x = 300 + 300 * random_fraction(&bench->random);
        dab(bench, half_smooth && i % 2, x, 300 + 300 * random_fraction(&bench->random), 16);
        if ((i + 1) % STEPS_PER_COMMIT == 0 || i + 1 == count) {
            commit(bench);
        }
    }
}

static Bench bench_open(void) {
    Bench bench = {.folder = "/tmp/knoll-bench-XXXXXX", .random = 1};
    require(mkdtemp(bench.folder) || fail(&error, ERROR_STORAGE, "cannot make a folder"));
    bench.path = text_format("%s/w.knoll", bench.folder);
    Terrain *base = hilly_world(SIDE, 1, 100);
    require(store_create(bench.path, base, NULL, &error));
    terrain_free(base);
    bench.world = world_open(bench.path, false, &error);
    require(bench.world);
    bench.world->flip_budget = INT64_MAX;
    world_begin(bench.world);
    return bench;
}

static void bench_close(Bench *bench) {
    world_close(bench->world);
    unlink(bench->path);
    rmdir(bench->folder);
    free(bench->path);
}

static double time_flip(Bench *bench, int64_t entry, bool active) {
    double start = milliseconds_now();
    Flipping flipping = {.author = author, .selection = selection_of_one(entry), .active = active};
    json_t *answer;
    flipping_attempt(&flipping, bench->world, &answer, &error);
    require(answer);
    flipping_end(&flipping, bench->world);
    commit(bench);
    free(flipping.selection.ids);
    json_decref(answer);
    return milliseconds_now() - start;
}

static double best_undo(Bench *bench, int64_t entry, int rounds) {
    double best = INFINITY;
    for (int round = 0; round < rounds; round++) {
        best = fmin(best, time_flip(bench, entry, false));
        time_flip(bench, entry, true);
    }
    return best;
}

// `tenth` is the same undo after a tenth of the edits.
static void print_undo(const char *work, double ours, double tenth, const char *peer, double theirs,
                       double most) {
    print_row((Row){
        .work = cell("%s", work),
        .measured = cell("%.2f ms, %.2fx", ours, ours / theirs),
        .beside = cell("%.2f ms %s; at most %gx", theirs, peer, most),
        .is_met = ours <= most * theirs,
        .growth = growth("time", tenth, ours, "edits"),
    });
}

static double oldest_with_later_elsewhere(int later) {
    Bench bench = bench_open();
    int64_t oldest = dab(&bench, false, 40, 40, 30);
    scatter(&bench, later, false);
    double time = best_undo(&bench, oldest, ROUNDS);
    bench_close(&bench);
    return time;
}

static double mean_last_stroke(Bench *bench) {
    double total = 0;
    for (int i = 0; i < LAST_STROKES; i++) {
        int64_t entry = dab(bench, false, 300 + 300 * random_fraction(&bench->random), 450, 16);
        commit(bench);
        total += best_undo(bench, entry, 3);
        scatter(bench, 2, true);
    }
    return total / LAST_STROKES;
}

typedef struct {
    double applying, oldest, last;
} Overlapping;

static Overlapping time_overlapping(int edits) {
    Bench bench = bench_open();
    int64_t oldest = dab(&bench, false, 450, 450, 200);
    double start = milliseconds_now();
    scatter(&bench, edits, true);
    Overlapping times = {.applying = milliseconds_now() - start};
    times.oldest = best_undo(&bench, oldest, 1);
    times.last = mean_last_stroke(&bench);
    bench_close(&bench);
    return times;
}

int main(void) {
    double elsewhere = oldest_with_later_elsewhere(EDITS / 10);
    print_undo("Undo the oldest of 10,000 edits, the others elsewhere",
               oldest_with_later_elsewhere(EDITS), elsewhere, "for the oldest of 1,000", elsewhere,
               2);
    Overlapping young = time_overlapping(EDITS / 100);
    Overlapping tenth = time_overlapping(EDITS / 10);
    Overlapping old = time_overlapping(EDITS);
    print_undo("Undo the oldest of 10,000 edits that all overlap it, half `smooth`", old.oldest,
               tenth.oldest, "to apply them", old.applying, 1);
    // "As fast" is given a quarter for noise.
    print_undo("Undo one's last stroke after 10,000 edits", old.last, tenth.last, "after 100",
               young.last, 1.25);
    return 0;
}
