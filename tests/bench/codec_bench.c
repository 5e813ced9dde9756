// The tile codec beside zstd on the same residuals. Both times include the prediction, which is the
// same code. Each of zstd's figures is that of the layout that did best by it.
#include "proto/codec.h"
#include "tests/bench/peers/zstd.h"
#include "tests/bench/support/ground.h"

enum {
    SIDE = 1024,
    PIECES = 250,
    ROUNDS = 25,
};

// A tile, or the rectangle of one that an edit changed.
typedef struct {
    int width, height;
    int32_t values[TILE_AREA];
} Piece;

typedef struct {
    Piece items[PIECES];
    int count;
} Pieces;

// For each piece.
typedef struct {
    double bytes, encoding, decoding; // microseconds
} Cost;

static void add_difference(Pieces *pieces, const Terrain *before, const Terrain *after, Layer layer,
                           Rect area) {
    Piece *piece = &pieces->items[pieces->count++];
    *piece = (Piece){.width = rect_width(area), .height = rect_height(area)};
    int32_t old[TILE_AREA];
    require(terrain_read(before, layer, area, old, &error) &&
            terrain_read(after, layer, area, piece->values, &error));
    for (int i = 0; i < rect_area(area); i++) {
        piece->values[i] = (int32_t)((uint32_t)piece->values[i] - (uint32_t)old[i]);
    }
}

static void add_differences(Pieces *pieces, const Terrain *before, const Terrain *after,
                            Layer layer, Rect area) {
    Rect tiles = tiles_covering(area);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1 && pieces->count < PIECES; x++) {
            Rect part = rect_intersection(area, grid_tile_area(terrain_grid(after), x, y));
            if (!tile_equal(terrain_tile(before, layer, x, y), terrain_tile(after, layer, x, y))) {
                add_difference(pieces, before, after, layer, part);
            }
        }
    }
}

// With our codec if `zstd` is NULL.
static Cost one_round(const Pieces *pieces, int count, const Zstd *zstd) {
    static Buffer coded;
    static int32_t decoded[PIECES][TILE_AREA];
    size_t ends[PIECES + 1] = {coded.size = 0};
    double start = milliseconds_now();
    for (int i = 0; i < count; i++) {
        const Piece *piece = &pieces->items[i];
        if (zstd) {
            zstd_encode(zstd, piece->values, piece->width, piece->height, &coded);
        } else {
            codec_encode(piece->values, piece->width, piece->height, &coded);
        }
        ends[i + 1] = coded.size;
    }
    double encoded = milliseconds_now();
    for (int i = 0; i < count; i++) {
        const Piece *piece = &pieces->items[i];
        const uint8_t *bytes = coded.bytes + ends[i];
        size_t size = ends[i + 1] - ends[i];
        if (zstd) {
            zstd_decode(zstd, bytes, size, piece->width, piece->height, decoded[i]);
        } else {
            require(codec_decode(bytes, size, piece->width, piece->height, decoded[i], &error));
        }
    }
    double end = milliseconds_now();
    for (int i = 0; i < count; i++) {
        const Piece *piece = &pieces->items[i];
        size_t size = sizeof(int32_t) * piece->width * piece->height;
        require(memcmp(decoded[i], piece->values, size) == 0 ||
                fail(&error, ERROR_INTERNAL, "a tile did not come back as it was"));
    }
    return (Cost){(double)coded.size / count, 1e3 * (encoded - start) / count,
                  1e3 * (end - encoded) / count};
}

static Cost least(Cost one, Cost other) {
    return (Cost){fmin(one.bytes, other.bytes), fmin(one.encoding, other.encoding),
                  fmin(one.decoding, other.decoding)};
}

// Empties `pieces`.
static void measure(const char *kind, Pieces *pieces) {
    Zstd peers[] = {zstd_new(PLANES_TOGETHER), zstd_new(PLANES_APART)};
    Cost ours = {INFINITY, INFINITY, INFINITY};
    Cost theirs = ours;
    Cost tenth = ours;
    for (int round = 0; round < ROUNDS; round++) {
        ours = least(ours, one_round(pieces, pieces->count, NULL));
        tenth = least(tenth, one_round(pieces, pieces->count / 10, NULL));
        for (int i = 0; i < COUNT_OF(peers); i++) {
            theirs = least(theirs, one_round(pieces, pieces->count, &peers[i]));
        }
    }
    print_row((Row){
        .work = cell("Encode and decode %s", kind),
        .measured = cell("%.0f bytes, %.1f and %.1f us", ours.bytes, ours.encoding, ours.decoding),
        .beside = cell("zstd -%d: %.0f bytes, %.1f and %.1f us; smaller and faster", ZSTD_LEVEL,
                       theirs.bytes, theirs.encoding, theirs.decoding),
        .is_met = ours.bytes < theirs.bytes && ours.encoding < theirs.encoding &&
                  ours.decoding < theirs.decoding,
        .growth = growth("time", tenth.encoding + tenth.decoding,
                         10 * (ours.encoding + ours.decoding), "tiles"),
    });
    for (int i = 0; i < COUNT_OF(peers); i++) {
        zstd_free(&peers[i]);
    }
    pieces->count = 0;
}

static void measure_tiles(const char *kind, const Terrain *ground, Pieces *pieces) {
    Terrain *flat = terrain_new(terrain_grid(ground));
    add_differences(pieces, flat, ground, LAYER_HEIGHT, grid_area(terrain_grid(ground)));
    measure(kind, pieces);
    terrain_free(flat);
}

// `fields` are those of a brush, less its place.
static void measure_diffs(const char *kind, const Terrain *ground, Layer layer, const char *fields,
                          Pieces *pieces) {
    const Grid *grid = terrain_grid(ground);
    uint64_t seed = 1;
    while (pieces->count < PIECES) {
        double x = SIDE * grid->cell_x * random_fraction(&seed);
        double y = SIDE * grid->cell_y * random_fraction(&seed);
        Op op = op_of(cell("{%s, 'at': [[%f, %f]]}", fields, x, y), grid);
        Terrain *after = terrain_copy(ground);
        require(op_apply(&op, &after, NULL, &error));
        add_differences(pieces, ground, after, layer, op_footprint(&op, grid).writes.samples);
        terrain_free(after);
        op_free(&op);
    }
    measure(kind, pieces);
}

static void round_to_metres(void *terrain, int x, int y, int count, int32_t *heights) {
    (void)x;
    (void)y;
    for (int i = 0; i < count; i++) {
        heights[i] &= -(1 << terrain_grid(terrain)->step_bits);
    }
}

int main(void) {
    static Pieces pieces;
    Terrain *hills = hilly_world(SIDE, 1, 200);
    measure_tiles("a tile of eight-octave hills", hills, &pieces);
    Terrain *mountains = flat_world(SIDE, 30);
    apply(cell("{'op': 'generate', 'octaves': 10, 'ridged': 0.6, 'max': 2500}"), &mountains);
    apply(cell("{'op': 'erode'}"), &mountains);
    measure_tiles("a tile of eroded mountains", mountains, &pieces);
    require(terrain_edit(mountains, LAYER_HEIGHT, grid_area(terrain_grid(mountains)),
                         round_to_metres, mountains, &error));
    measure_tiles("a tile of mountains in whole metres, as surveys give", mountains, &pieces);
    measure_diffs("a tile's diff from a raise of radius 16", hills, LAYER_HEIGHT,
                  "'op': 'raise', 'outer': 16, 'amount': 1", &pieces);
    measure_diffs("a tile's diff from a raise of radius 200", hills, LAYER_HEIGHT,
                  "'op': 'raise', 'outer': 200, 'amount': 2", &pieces);
    measure_diffs("a tile's diff from a smooth of radius 64", hills, LAYER_HEIGHT,
                  "'op': 'smooth', 'outer': 64", &pieces);
    measure_diffs("a tile's diff from paint of radius 32", hills, LAYER_PAINT_A,
                  "'op': 'paint', 'outer': 32, 'material': 'rock'", &pieces);
    terrain_free(hills);
    terrain_free(mountains);
    return 0;
}
