// How long a large dab takes to apply, beside how long its diff takes to encode for the wire.
#include "proto/frame.h"
#include "tests/bench/support/ground.h"

enum {
    SIDE = 1025,
    RADIUS = 200,
    MOST_TILES = 8 * 8, // under a dab
    ROUNDS = 101,
    MOST_ENCODINGS = 2,
};

// Medians.
typedef struct {
    double applying, encoding;
} Times;

// Of the tiles that changed, as a server finds them. Reading their samples is left out of the time.
static double time_encoding(const Terrain *before, const Terrain *after, Rect tiles) {
    static struct {
        TileAddress tile;
        Rect part;
        int32_t old[TILE_AREA], now[TILE_AREA];
    } diffs[MOST_TILES];
    static Buffer frame;
    int count = 0;
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            if (tile_equal(terrain_tile(before, LAYER_HEIGHT, x, y),
                           terrain_tile(after, LAYER_HEIGHT, x, y))) {
                continue;
            }
            Rect area = grid_tile_area(terrain_grid(after), x, y);
            diffs[count].tile = (TileAddress){LAYER_HEIGHT, 0, x, y};
            diffs[count].part = rect_moved(area, -area.x0, -area.y0);
            require(terrain_read(before, LAYER_HEIGHT, area, diffs[count].old, &error) &&
                    terrain_read(after, LAYER_HEIGHT, area, diffs[count].now, &error));
            count++;
        }
    }
    frame.size = 0;
    double start = milliseconds_now();
    for (int i = 0; i < count; i++) {
        frame_put_diff(&frame, diffs[i].tile, diffs[i].part, diffs[i].old, diffs[i].now);
    }
    return milliseconds_now() - start;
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
