// How long a large dab takes to apply, beside how long its diff takes to encode for the wire.
#include "proto/frame.h"
#include "tests/bench/support/ground.h"

enum {
    SIDE = 1025,
    RADIUS = 200,
    ROUNDS = 101,
    MOST_ENCODINGS = 2,
};

// Medians.
typedef struct {
    double applying, encoding;
} Times;

// Reading the tiles is left out of the time.
static double time_encoding(const Terrain *before, const Terrain *after, Rect tiles) {
    Buffer frame = {0};
    double total = 0;
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            Rect area = grid_tile_area(terrain_grid(after), x, y);
            int32_t old[TILE_AREA];
            int32_t now[TILE_AREA];
            require(terrain_read(before, LAYER_HEIGHT, area, old, &error) &&
                    terrain_read(after, LAYER_HEIGHT, area, now, &error));
            double start = milliseconds_now();
            frame_put_diff(&frame, (TileAddress){LAYER_HEIGHT, 0, x, y},
                           rect_moved(area, -area.x0, -area.y0), old, now);
            total += milliseconds_now() - start;
        }
    }
    buffer_free(&frame);
    return total;
}

// Each round dabs the untouched ground at another place. As in a server, its tiles stay until the
// next round has made its own, so that their memory is used again.
static Times time_dabs(const Terrain *ground, const char *name, const char *field, int radius) {
    double applying[ROUNDS];
    double encoding[ROUNDS];
    uint64_t seed = 1;
    Terrain *last = NULL;
    for (int round = 0; round < ROUNDS; round++) {
        double x = radius + (SIDE - 1 - 2 * radius) * random_fraction(&seed);
        double y = radius + (SIDE - 1 - 2 * radius) * random_fraction(&seed);
        Terrain *after = terrain_copy(ground);
        applying[round] = apply(
            cell("{'op': '%s', 'at': [[%f, %f]], 'outer': %d, %s}", name, x, y, radius, field),
            &after);
        Rect area = grid_samples_within(terrain_grid(ground), x - radius, y - radius, x + radius,
                                        y + radius);
        encoding[round] = time_encoding(ground, after, tiles_covering(area));
        terrain_free(last);
        last = after;
    }
    terrain_free(last);
    return (Times){median_time(applying, ROUNDS), median_time(encoding, ROUNDS)};
}

static void measure(const Terrain *ground, const char *name, const char *field) {
    Times times = time_dabs(ground, name, field, RADIUS);
    Times tenth = time_dabs(ground, name, field, side_of_tenth(RADIUS));
    print_row((Row){
        .work = cell("Applying a %s dab of radius %d", name, RADIUS),
        .measured = cell("%.2f ms, %.1fx", times.applying, times.applying / times.encoding),
        .beside = cell("encoding its diff: %.2f ms; at most %dx", times.encoding, MOST_ENCODINGS),
        .is_met = times.applying <= MOST_ENCODINGS * times.encoding,
        .growth = growth("time", tenth.applying, times.applying, "samples"),
    });
}

int main(void) {
    Terrain *ground = hilly_world(SIDE, 1, 100);
    measure(ground, "raise", "'amount': 2");
    measure(ground, "smooth", "'strength': 1");
    terrain_free(ground);
    return 0;
}
