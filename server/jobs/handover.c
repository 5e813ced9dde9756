#include "server/jobs/handover.h"

#include "common/base/memory.h"

typedef struct {
    int32_t is_constant;
    int32_t value; // if it is; otherwise the samples follow
} TileHead;

static bool put(FILE *pipe, const void *bytes, size_t size, Error *error) {
    return fwrite(bytes, size, 1, pipe) == 1 || fail(error, ERROR_CANCELLED, "the job has ended");
}

// Its summary, and then its bytes.
static bool write_shelf(Tile *shelf, FILE *pipe, Error *error) {
    return tile_load(shelf, error) && put(pipe, &shelf->summary, sizeof shelf->summary, error) &&
           (shelf->width == 0 || put(pipe, tile_bytes(shelf), shelf->width, error));
}

static bool write_tile(Tile *tile, FILE *pipe, Error *error) {
    TileHead head;
    head.is_constant = tile_is_constant(tile, &head.value);
    if (!put(pipe, &head, sizeof head, error)) {
        return false;
    }
    if (head.is_constant) {
        return true;
    }
    int32_t scratch[TILE_AREA];
    const int32_t *samples = tile_samples(tile, scratch, error);
    return samples && put(pipe, samples, sizeof *samples * tile->width * tile->height, error);
}

bool handover_write(const Terrain *terrain, const ExportOptions *options, FILE *pipe,
                    Error *error) {
    const Grid *grid = terrain_grid(terrain);
    bool written = put(pipe, grid, sizeof *grid, error);
    for (Key key = 0; written && key < key_limit(grid); key = key_next(key)) {
        bool is_read = !options || export_reads_key(options, grid, key);
        Tile *tile = terrain_get(terrain, key);
        if (key_is_shelf(key)) {
            written = is_read ? write_shelf(tile, pipe, error)
                              : put(pipe, &(TileSummary){0}, sizeof(TileSummary), error);
        } else {
            written = is_read
                          ? write_tile(tile, pipe, error)
                          : put(pipe, &(TileHead){.is_constant = true}, sizeof(TileHead), error);
        }
    }
    return written;
}

static Tile *read_tile(FILE *pipe, Rect area) {
    TileHead head;
    if (fread(&head, sizeof head, 1, pipe) != 1) {
        return NULL;
    }
    if (head.is_constant) {
        return tile_constant(rect_width(area), rect_height(area), head.value);
    }
    int32_t *samples = memory_resize(NULL, rect_area(area), sizeof *samples);
    if (fread(samples, sizeof *samples * rect_area(area), 1, pipe) != 1) {
        free(samples);
        return NULL;
    }
    return tile_adopt(rect_width(area), rect_height(area), samples);
}

static Tile *read_shelf(FILE *pipe) {
    TileSummary summary;
    if (fread(&summary, sizeof summary, 1, pipe) != 1) {
        return NULL;
    }
    uint8_t *bytes = memory_resize(NULL, summary.min, 1);
    Tile *shelf = fread(bytes, 1, summary.min, pipe) == (size_t)summary.min
                      ? tile_packed(bytes, summary.min, summary.max, (uint64_t)summary.sum)
                      : NULL;
    free(bytes);
    return shelf;
}

static bool read_tiles(FILE *pipe, Terrain *terrain) {
    const Grid *grid = terrain_grid(terrain);
    for (Key key = 0; key < key_limit(grid); key = key_next(key)) {
        Tile *tile = key_is_shelf(key) ? read_shelf(pipe) : read_tile(pipe, key_area(grid, key));
        if (!tile) {
            return false;
        }
        terrain_set(terrain, key, tile);
    }
    return true;
}

Terrain *handover_read(FILE *pipe, Error *error) {
    Grid grid;
    Terrain *terrain = fread(&grid, sizeof grid, 1, pipe) == 1 ? terrain_new(&grid) : NULL;
    if (!terrain || !read_tiles(pipe, terrain)) {
        terrain_free(terrain);
        error_set(error, ERROR_INTERNAL, "the job was handed only part of the world");
        return NULL;
    }
    return terrain;
}
