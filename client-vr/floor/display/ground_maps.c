#include "client-vr/floor/display/ground_maps.h"

#include "client-vr/floor/world/tract.h"
#include "client-vr/render/programs.h"
#include "client-vr/render/textures.h"
#include "common/base/memory.h"
#include "common/terrain/samples.h"

#include <math.h>
#include <string.h>

// The share of its relief by which the palette may drift, as it does with every print, before the
// natural ground is coloured again.
#define PALETTE_SLACK 0.05

enum {
    FIRST_UNIT = UNIT_ATLAS + 1
};

void ground_maps_free(GroundMaps *maps) {
    glDeleteTextures(COUNT_OF(maps->textures), maps->textures);
    free(maps->stamps);
    *maps = (GroundMaps){0};
}

static bool suits(const GroundMaps *maps, const Lay *lay) {
    double drift = fabs(maps->palette.shore - lay->palette.shore) +
                   fabs(maps->palette.relief - lay->palette.relief);
    return maps->stamps && memcmp(&maps->area, &lay->area, sizeof(Rect)) == 0 &&
           maps->cell == terrain_grid(lay->terrain)->cell_x && maps->scale == lay->floor.scale &&
           drift <= PALETTE_SLACK * lay->palette.relief;
}

static void allocate(GroundMaps *maps, const Lay *lay) {
    const Grid *grid = terrain_grid(lay->terrain);
    Rect tiles = tiles_covering(lay->area);
    TileSummary corner = terrain_tile(lay->terrain, LAYER_HEIGHT, tiles.x0, tiles.y0)->summary;
    ground_maps_free(maps);
    *maps = (GroundMaps){.area = lay->area,
                         .cell = grid->cell_x,
                         .scale = lay->floor.scale,
                         .datum = corner.min <= corner.max ? grid_metres(grid, corner.min) : 0,
                         .palette = lay->palette,
                         .stamps = memory_new(rect_area(tiles), sizeof *maps->stamps)};
    glGenTextures(COUNT_OF(maps->textures), maps->textures);
    for (int i = 0; i < COUNT_OF(maps->textures); i++) {
        texture_bind(FIRST_UNIT + i, GL_TEXTURE_2D, maps->textures[i]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexImage2D(GL_TEXTURE_2D, 0, i == 0 ? GL_R32F : GL_RGBA8, rect_width(lay->area),
                     rect_height(lay->area), 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    }
}

static void upload(const GroundMaps *maps, int texture, Rect area, const void *texels) {
    texture_bind(FIRST_UNIT + texture, GL_TEXTURE_2D, maps->textures[texture]);
    glTexSubImage2D(GL_TEXTURE_2D, 0, area.x0 - maps->area.x0, area.y0 - maps->area.y0,
                    rect_width(area), rect_height(area), texture == 0 ? GL_RED : GL_RGBA,
                    texture == 0 ? GL_FLOAT : GL_UNSIGNED_BYTE, texels);
}

// A void has no paint, and so comes out black.
static void upload_tile(const GroundMaps *maps, const Lay *lay, Rect area) {
    const Grid *grid = terrain_grid(lay->terrain);
    int32_t samples[TILE_AREA], packed[TILE_AREA];
    Error unused; // a client's tiles are all in memory
    terrain_read(lay->terrain, LAYER_HEIGHT, area, samples, &unused);
    terrain_read(lay->terrain, LAYER_PAINT_B, area, packed, &unused);
    Cover *covers = covers_read(lay->terrain, lay->palette.grain ? &lay->palette : NULL, area);
    float heights[TILE_AREA] = {0};
    uint8_t paint[2][TILE_AREA][MATERIALS_PER_LAYER] = {0};
    for (int i = 0; i < rect_area(area); i++) {
        if (samples[i] != SAMPLE_VOID) {
            heights[i] = (float)((grid_metres(grid, samples[i]) - maps->datum) / maps->scale);
            for (int m = 0; m < MATERIAL_NATURAL; m++) {
                paint[m / MATERIALS_PER_LAYER][i][m % MATERIALS_PER_LAYER] = covers[i].weights[m];
            }
            paint[1][i][MATERIALS_PER_LAYER - 1] = (uint8_t)packing_of(packed[i]);
        }
    }
    free(covers);
    upload(maps, 0, area, heights);
    upload(maps, 1, area, paint[0]);
    upload(maps, 2, area, paint[1]);
}

bool ground_maps_take(GroundMaps *maps, const Lay *lay) {
    if (!suits(maps, lay)) {
        allocate(maps, lay);
    }
    bool has_changed = false;
    Rect tiles = tiles_covering(lay->area);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            uint64_t stamp = 1;
            for (int layer = 0; layer < DRAWN_LAYERS; layer++) {
                stamp = mix64(stamp + terrain_tile(lay->terrain, (Layer)layer, x, y)->summary.hash);
            }
            if (maps->stamps[rect_index(tiles, x, y)] != stamp) {
                maps->stamps[rect_index(tiles, x, y)] = stamp;
                upload_tile(maps, lay, grid_tile_area(terrain_grid(lay->terrain), x, y));
                has_changed = true;
            }
        }
    }
    return has_changed;
}

void ground_maps_use(const GroundMaps *maps, GLuint program) {
    static const char *const names[] = {"heights", "paintA", "paintB"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        texture_bind(FIRST_UNIT + i, GL_TEXTURE_2D, maps->textures[i]);
        uniform_int(program, names[i], FIRST_UNIT + i);
    }
}
