#include "common/history/rebuild.h"

#include "common/history/replay.h"

#include <inttypes.h>
#include <stdlib.h>

static bool rebuild_step(History *history, const Step *step, Terrain **terrain, Error *error) {
    bool skipped = false;
    if (step->active && !replay_step(history, step->revision, terrain, &skipped, NULL, error)) {
        return false;
    }
    if (skipped != step->skipped) {
        return fail(error, ERROR_DAMAGED,
                    "the world file is damaged: step %" PRId64 " %s the bounds, unlike in the log",
                    step->revision, skipped ? "crosses" : "keeps within");
    }
    return true;
}

bool rebuild_span(History *history, Span span, Terrain **terrain, int64_t *step_count,
                  Error *error) {
    Step *steps;
    int count;
    if (!history->steps(history, span, &steps, &count, error)) {
        return false;
    }
    bool done = true;
    for (int i = 0; done && i < count; i++) {
        done = rebuild_step(history, &steps[i], terrain, error);
    }
    *step_count += count;
    free(steps);
    return done;
}

static bool load_base(History *history, Terrain *terrain, Error *error) {
    for (Key key = 0; key < key_limit(terrain_grid(terrain)); key = key_next(key)) {
        Tile *tile = history->tile_at(history, 0, key, error);
        if (!tile) {
            return false;
        }
        terrain_set(terrain, key, tile);
        if (!tile_load(terrain_get(terrain, key), error)) {
            return false;
        }
    }
    return true;
}

static bool compare_key(History *history, int64_t cut, const Terrain *terrain, Key key,
                        Error *error) {
    Tile *stored = history->tile_at(history, cut, key, error);
    bool sound = stored && tile_load(stored, error);
    if (sound && key_is_shelf(key) && !tile_equal(stored, terrain_get(terrain, key))) {
        sound = fail(error, ERROR_DAMAGED,
                     "the world file is damaged: replaying the log does not give its scenery");
    } else if (sound && !tile_equal(stored, terrain_get(terrain, key))) {
        Rect area = key_area(terrain_grid(terrain), key);
        sound = fail(error, ERROR_DAMAGED,
                     "the world file is damaged: replaying the log does not give the %s stored for "
                     "column %d, row %d",
                     key < FIRST_TILE_KEY ? "setting" : "tile", area.x0, area.y0);
    }
    tile_release(stored);
    return sound;
}

// A cut is compared wherever the span changed something; the present, everywhere.
static bool compare_cut(History *history, int64_t cut, const Terrain *before, const Terrain *after,
                        Error *error) {
    bool sound = true;
    for (Key key = 0; sound && key < key_limit(terrain_grid(after)); key = key_next(key)) {
        if (cut == CUT_HEAD || !tile_equal(terrain_get(before, key), terrain_get(after, key))) {
            sound = compare_key(history, cut, after, key, error);
        }
    }
    return sound;
}

static bool verify_span(History *history, Span span, Terrain **terrain, Verified *verified,
                        Error *error) {
    Terrain *before = terrain_copy(*terrain);
    bool sound = rebuild_span(history, span, terrain, &verified->steps, error) &&
                 compare_cut(history, span.end, before, *terrain, error);
    verified->cuts += span.end != CUT_HEAD;
    terrain_free(before);
    return sound;
}

bool history_verify(History *history, const Grid *grid, int64_t revision, Verified *verified,
                    Progress *progress, Error *error) {
    *verified = (Verified){0};
    Terrain *terrain = terrain_new(grid);
    bool sound = load_base(history, terrain, error);
    Span span = {0};
    while (sound && span.end != CUT_HEAD) {
        sound = progress_report(progress, (double)span.end / (double)(revision + 1), error) &&
                history->find_span(history, span.end, NULL, &span, error) &&
                verify_span(history, span, &terrain, verified, error);
    }
    terrain_free(terrain);
    return sound;
}
