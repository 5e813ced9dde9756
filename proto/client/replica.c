#include "proto/client/replica.h"

#include "common/base/memory.h"
#include "proto/codec.h"
#include "proto/scenery_frame.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Terrain *terrain;
    Bitset held; // keys
    int missing; // tiles
} Level;

struct Replica {
    FrameHeader header;
    bool has_scenery;    // the world has, by its last `state`
    int shelves_missing; // those that have come are among level 0's held keys
    int level_count;
    Level levels[];
};

Replica *replica_new(const Grid *grid) {
    int level_count = grid_level_count(grid);
    Replica *replica = memory_new(1, sizeof *replica + level_count * sizeof(Level));
    replica->level_count = level_count;
    replica->shelves_missing = SHELF_COUNT;
    for (int level = 0; level < level_count; level++) {
        Grid coarse = grid_at_level(grid, level);
        replica->levels[level] = (Level){.terrain = terrain_new(&coarse),
                                         .held = bitset_make(key_limit(&coarse)),
                                         .missing = key_limit(&coarse) - FIRST_TILE_KEY};
    }
    return replica;
}

void replica_free(Replica *replica) {
    for (int level = 0; replica && level < replica->level_count; level++) {
        terrain_free(replica->levels[level].terrain);
        bitset_free(&replica->levels[level].held);
    }
    free(replica);
}

static Key key_at(const Level *level, TileAddress tile) {
    return key_of_tile(terrain_grid(level->terrain), (Layer)tile.layer, tile.x, tile.y);
}

static bool misfit(const Section *section, Error *error) {
    return fail(error, ERROR_INVALID, "tile (%d, %d) of level %d does not fit the world",
                section->tile.x, section->tile.y, section->tile.level);
}

static void set_tile(Level *level, Key key, const int32_t *samples) {
    const Tile *old = terrain_get(level->terrain, key);
    int32_t *own = memory_copy(samples, old->width * old->height * sizeof *samples);
    terrain_set(level->terrain, key, tile_adopt(old->width, old->height, own));
    level->missing -= !bitset_has(&level->held, key);
    bitset_add(&level->held, key);
}

static bool add_diff(Level *level, Key key, Rect area, const int32_t *diff, Error *error) {
    Tile *old = terrain_get(level->terrain, key);
    int32_t samples[TILE_AREA];
    const int32_t *before = tile_samples(old, samples, error);
    if (!before) {
        return false;
    }
    memmove(samples, before, old->width * old->height * sizeof *samples);
    for (int y = area.y0; y < area.y1; y++) {
        int32_t *row = samples + y * old->width;
        for (int x = area.x0; x < area.x1; x++) {
            row[x] = (int32_t)((uint32_t)row[x] + (uint32_t)*diff++);
        }
    }
    set_tile(level, key, samples);
    return true;
}

static bool apply_tile(Replica *replica, const Section *section, Error *error) {
    TileAddress address = section->tile;
    if (address.level >= replica->level_count) {
        return misfit(section, error);
    }
    Level *level = &replica->levels[address.level];
    const Grid *grid = terrain_grid(level->terrain);
    Rect tiles = tiles_covering(grid_area(grid));
    if (address.x >= tiles.x1 || address.y >= tiles.y1) {
        return misfit(section, error);
    }
    Key key = key_at(level, address);
    const Tile *tile = terrain_get(level->terrain, key);
    Rect area = section->area;
    bool is_whole = section->kind == SECTION_WHOLE;
    if (is_whole ? area.x1 != tile->width || area.y1 != tile->height
                 : area.x1 > tile->width || area.y1 > tile->height) {
        return misfit(section, error);
    }
    int32_t values[TILE_AREA];
    if (!codec_decode(section->bytes, section->size, rect_width(area), rect_height(area), values,
                      error)) {
        return false;
    }
    if (is_whole) {
        set_tile(level, key, values);
        return true;
    }
    return !bitset_has(&level->held, key) || add_diff(level, key, area, values, error);
}

static bool apply_shelf(Replica *replica, const Section *section, Error *error) {
    Level *level = &replica->levels[0];
    Key key;
    if (!scenery_section_apply(section, level->terrain, &key, error)) {
        return false;
    }
    if (section->kind == SECTION_SHELF && !bitset_has(&level->held, key)) {
        bitset_add(&level->held, key);
        replica->shelves_missing--;
    }
    return true;
}

static void set_height(Terrain *terrain, Setting setting, const json_t *metres) {
    int32_t sample = json_is_number(metres)
                         ? grid_sample(terrain_grid(terrain), json_number_value(metres))
                         : SAMPLE_VOID;
    terrain_set_setting(terrain, setting, sample);
}

static bool apply_message(Replica *replica, const Section *section, json_t *messages,
                          Error *error) {
    json_t *message = json_parse(section->bytes, section->size, error);
    if (!message) {
        return false;
    }
    if (strcmp(json_text_at(message, "type"), "state") == 0) {
        Terrain *terrain = replica->levels[0].terrain;
        const json_t *bounds = json_object_get(message, "bounds");
        replica->has_scenery = json_is_true(json_object_get(message, "scenery"));
        set_height(terrain, SETTING_WATER, json_object_get(message, "water"));
        set_height(terrain, SETTING_FLOOR, json_array_get(bounds, 0));
        set_height(terrain, SETTING_CEILING, json_array_get(bounds, 1));
    }
    json_array_append_new(messages, message);
    return true;
}

static bool apply_section(Replica *replica, const Section *section, json_t *messages,
                          Error *error) {
    switch (section->kind) {
    case SECTION_MESSAGE:
        return apply_message(replica, section, messages, error);
    case SECTION_WHOLE:
    case SECTION_DIFF:
        return section->tile.layer >= LAYER_COUNT || apply_tile(replica, section, error);
    case SECTION_SHELF:
    case SECTION_SHELF_DIFF:
        return apply_shelf(replica, section, error);
    default:
        return true;
    }
}

bool replica_apply(Replica *replica, const uint8_t *frame, size_t size, json_t *messages,
                   Error *error) {
    FrameReader reader;
    if (!frame_open(&reader, frame, size, &replica->header, error)) {
        return false;
    }
    while (reader.left > 0) {
        Section section;
        if (!frame_next(&reader, &section, error) ||
            !apply_section(replica, &section, messages, error)) {
            return false;
        }
    }
    return true;
}

FrameHeader replica_header(const Replica *replica) {
    return replica->header;
}

const Terrain *replica_terrain(const Replica *replica, int level) {
    return replica->levels[level].terrain;
}

Tile *replica_tile(const Replica *replica, TileAddress tile) {
    const Level *level = &replica->levels[tile.level];
    Key key = key_at(level, tile);
    return bitset_has(&level->held, key) ? terrain_get(level->terrain, key) : NULL;
}

void replica_forget(Replica *replica, TileAddress tile) {
    const Tile *held = replica_tile(replica, tile);
    if (held) {
        Level *level = &replica->levels[tile.level];
        Key key = key_at(level, tile);
        terrain_set(level->terrain, key, tile_constant(held->width, held->height, 0));
        bitset_remove(&level->held, key);
        level->missing++;
    }
}

bool replica_is_complete(const Replica *replica) {
    return replica->header.complete && replica->levels[0].missing == 0;
}

bool replica_has_all_shelves(const Replica *replica) {
    return replica->shelves_missing == 0;
}

bool replica_check(const Replica *replica, Error *error) {
    uint64_t own = terrain_hash(replica->levels[0].terrain);
    bool lacks_scenery = replica->has_scenery && replica->shelves_missing > 0;
    if (replica_is_complete(replica) && !lacks_scenery && own != replica->header.hash) {
        return fail(error, ERROR_DAMAGED,
                    "at revision %" PRId64 " this copy's hash is %016" PRIx64
                    ", but the server's is %016" PRIx64,
                    replica->header.revision, own, replica->header.hash);
    }
    return true;
}
