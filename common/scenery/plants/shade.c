// The leaves' area is gathered into a coarse grid, and light is swept through that from five sides.
#include "common/scenery/plants/shade.h"

enum {
    ROW = SHADE_SIDE,
    LAYER = SHADE_SIDE * SHADE_SIDE,
    SAMPLES_A_TWIG = 2,
};

typedef struct {
    int cell; // the lowest of the eight round it
    Vec share;
} Place;

static inline Place place_of(const Shade *shade, Vec at) {
    Vec cells =
        vec_times(vec_add(at, (Vec){shade->radius, 0, shade->radius}), shade->cells_per_metre);
    float x = lesser(greater(cells.x, 0), SHADE_SIDE - 1.001f);
    float y = lesser(greater(cells.y, 0), SHADE_LAYERS - 1.001f);
    float z = lesser(greater(cells.z, 0), SHADE_SIDE - 1.001f);
    return (Place){(int)x + ROW * (int)z + LAYER * (int)y,
                   {x - (float)(int)x, y - (float)(int)y, z - (float)(int)z}};
}

static void gather(const Shade *shade, Vec at, float area, float *areas) {
    Place place = place_of(shade, at);
    for (int y = 0; y < 2; y++) {
        for (int z = 0; z < 2; z++) {
            float part = area * (y ? place.share.y : 1 - place.share.y) *
                         (z ? place.share.z : 1 - place.share.z);
            float *pair = &areas[place.cell + y * LAYER + z * ROW];
            pair[0] += part * (1 - place.share.x);
            pair[1] += part * place.share.x;
        }
    }
}

// Sends light through `count` cells, `step` apart, from each of a row of cells `gap` apart.
static inline void sweep(Shade *shade, const float *areas, int first, int gap, int step, int count,
                         float dimming, float weight) {
    float left[SHADE_SIDE];
    for (int ray = 0; ray < SHADE_SIDE; ray++) {
        left[ray] = weight;
    }
    for (int i = 0; i < count; i++) {
        for (int ray = 0; ray < SHADE_SIDE; ray++) {
            int cell = first + ray * gap + i * step;
            shade->light[cell] += left[ray];
            left[ray] /= 1 + dimming * areas[cell];
        }
    }
}

void shade_cast(Shade *shade, SceneryExtent extent, const Wood *wood, float leaf_area) {
    float across = (SHADE_SIDE - 1) / (2 * (float)extent.radius);
    float up = (SHADE_LAYERS - 1) / (float)extent.top;
    *shade = (Shade){(float)extent.radius, {across, up, across}, {0}};
    float areas[SHADE_CELLS] = {0};
    float area_a_metre = leaf_area / greater(wood->twig_length, 1e-6f);
    for (int i = 0; i < wood->twig_count; i++) {
        const Twig *twig = &wood->twigs[i];
        float area = area_a_metre * vec_length(vec_sub(twig->to, twig->from)) / SAMPLES_A_TWIG;
        for (int j = 0; j < SAMPLES_A_TWIG; j++) {
            float share = ((float)j + 0.5f) / SAMPLES_A_TWIG;
            gather(shade, vec_blend(twig->from, twig->to, share), area, areas);
        }
    }
    // A leaf at any angle hides half its area, on average.
    float upright = 0.5f * across * across;
    float level = 0.5f * across * up;
    for (int row = 0; row < LAYER; row += ROW) {
        sweep(shade, areas, SHADE_CELLS - LAYER + row, 1, -LAYER, SHADE_LAYERS, upright, 0.4f);
    }
    for (int layer = 0; layer < SHADE_CELLS; layer += LAYER) {
        sweep(shade, areas, layer, 1, ROW, SHADE_SIDE, level, 0.15f);
        sweep(shade, areas, layer + LAYER - ROW, 1, -ROW, SHADE_SIDE, level, 0.15f);
        sweep(shade, areas, layer, ROW, 1, SHADE_SIDE, level, 0.15f);
        sweep(shade, areas, layer + ROW - 1, ROW, -1, SHADE_SIDE, level, 0.15f);
    }
}

float shade_light(const Shade *shade, Vec at) {
    Place place = place_of(shade, at);
    float layers[2];
    for (int y = 0; y < 2; y++) {
        const float *light = &shade->light[place.cell + y * LAYER];
        layers[y] = blend(blend(light[0], light[1], place.share.x),
                          blend(light[ROW], light[ROW + 1], place.share.x), place.share.z);
    }
    return blend(layers[0], layers[1], place.share.y);
}
