#include "common/route/ground.h"

#include "common/base/memory.h"
#include "common/base/vector.h"
#include "common/terrain/samples.h"

#include <string.h>

// The samples of a Ground, and those of them that the world has.
typedef struct {
    Rect whole, inside;
} Window;

Country country_new(const Terrain *terrain, const Travel *travel) {
    const Zones *zones = &travel->zones;
    Country country = {terrain, travel, .zone_bounds = memory_new(zones->count, sizeof(Rect))};
    for (int i = 0; i < zones->count; i++) {
        country.zone_bounds[i] = zone_bounds(&zones->items[i], terrain_grid(terrain));
    }
    return country;
}

void country_free(Country *country) {
    free(country->zone_bounds);
}

static double material_factor(const Travel *travel, int material) {
    return travel->material_factors[material] == 0 ? 1 : travel->material_factors[material];
}

// A cheap material that lies nowhere would only blunt the search.
static double least_paint_factor(const Country *country) {
    const Travel *travel = country->travel;
    Rect world = grid_area(terrain_grid(country->terrain));
    double least = material_factor(travel, MATERIAL_NATURAL);
    for (int material = 0; material < MATERIAL_NATURAL; material++) {
        double factor = material_factor(travel, material);
        if (factor < least &&
            !terrain_is_blank(country->terrain, material_layer(material), world)) {
            least = factor;
        }
    }
    return least;
}

double country_least_factor(const Country *country) {
    const Travel *travel = country->travel;
    bool is_dry = terrain_setting(country->terrain, SETTING_WATER) == SAMPLE_VOID;
    double zone = 1;
    for (int i = 0; i < travel->zones.count; i++) {
        zone = fmin(zone, travel->zones.items[i].factor);
    }
    return least_paint_factor(country) * zone * (is_dry ? 1 : fmin(travel->water_factor, 1));
}

void ground_clear(Ground *ground) {
    free(ground->factors);
    ground->factors = NULL;
}

static void apply_factor(Ground *ground, int64_t index, double factor) {
    if (factor == FORBIDDEN) {
        ground->heights[index] = IMPASSABLE;
        ground->has_obstacles = true;
    } else if (factor != 1) {
        if (!ground->factors) {
            ground->factors = memory_resize(NULL, GROUND_AREA, sizeof *ground->factors);
            for (int i = 0; i < GROUND_AREA; i++) {
                ground->factors[i] = 1;
            }
        }
        ground->factors[index] *= factor;
    }
}

VECTORISED static int count_at_least(const int32_t heights[GROUND_AREA], int32_t least) {
    int count = 0;
    for (int i = 0; i < GROUND_AREA; i++) {
        count += heights[i] >= least;
    }
    return count;
}

static void apply_water(Ground *ground, const Country *country, Window window) {
    int known = count_at_least(ground->heights, SAMPLE_VOID + 1);
    ground->has_obstacles = known < rect_area(window.inside);
    // A dry world's water lies below every height.
    int32_t water = terrain_setting(country->terrain, SETTING_WATER);
    if (count_at_least(ground->heights, water) >= known) {
        return;
    }
    double factor = country->travel->water_factor;
    if (isnan(factor)) {
        factor = country->ignores_bans ? 1 : FORBIDDEN;
    }
    for (int i = 0; i < GROUND_AREA; i++) {
        if (ground->heights[i] != SAMPLE_VOID && ground->heights[i] < water) {
            ground->heights[i] = water;
            apply_factor(ground, i, factor);
        }
    }
}

static void apply_zones(Ground *ground, const Country *country, Window window) {
    const Zones *zones = &country->travel->zones;
    double *dearest = NULL;
    for (int i = 0; i < zones->count; i++) {
        const Zone *zone = &zones->items[i];
        Rect area = rect_intersection(window.inside, country->zone_bounds[i]);
        if (rect_is_empty(area) || (country->ignores_bans && zone->factor == FORBIDDEN)) {
            continue;
        }
        bool is_covered[GROUND_AREA];
        zone_cover(zone, terrain_grid(country->terrain), area, is_covered);
        dearest = dearest ? dearest : memory_new(GROUND_AREA, sizeof *dearest);
        for (int y = area.y0; y < area.y1; y++) {
            for (int x = area.x0; x < area.x1; x++) {
                double *factor = &dearest[rect_index(window.whole, x, y)];
                if (is_covered[rect_index(area, x, y)] && zone->factor > *factor) {
                    *factor = zone->factor;
                }
            }
        }
    }
    for (int i = 0; dearest && i < GROUND_AREA; i++) {
        apply_factor(ground, i, dearest[i] == 0 ? 1 : dearest[i]);
    }
    free(dearest);
}

static bool minds_paint(const Travel *travel) {
    bool minds = false;
    for (int material = 0; material <= MATERIAL_NATURAL; material++) {
        minds |= material_factor(travel, material) != 1;
    }
    return minds;
}

// `weights` holds both layers of a sample's paint, a byte for each material.
static double paint_factor(const Travel *travel, uint64_t weights) {
    double sum = 0;
    int uncovered = FULL_COVER;
    for (int material = 0; weights && material < MATERIAL_NATURAL; material++, weights >>= 8) {
        int weight = (int)(weights & 0xff);
        sum += weight * material_factor(travel, material);
        uncovered -= weight;
    }
    return (sum + int_max(uncovered, 0) * material_factor(travel, MATERIAL_NATURAL)) / FULL_COVER;
}

static bool apply_paint(Ground *ground, const Country *country, Window window, Error *error) {
    int32_t first[GROUND_AREA];
    int32_t second[GROUND_AREA];
    if (!terrain_read_padded(country->terrain, LAYER_PAINT_A, window.whole, 0, first, error) ||
        !terrain_read_padded(country->terrain, LAYER_PAINT_B, window.whole, 0, second, error)) {
        return false;
    }
    for (int i = 0; i < GROUND_AREA; i++) {
        uint64_t weights = (uint64_t)(uint32_t)second[i] << 32 | (uint32_t)first[i];
        apply_factor(ground, i, paint_factor(country->travel, weights));
    }
    return true;
}

bool ground_read(Ground *ground, const Country *country, Cell tile, Error *error) {
    int west = tile.x * TILE_SIDE - MAX_REACH;
    int north = tile.y * TILE_SIDE - MAX_REACH;
    Window window = {.whole = {west, north, west + GROUND_SIDE, north + GROUND_SIDE}};
    window.inside = rect_intersection(window.whole, grid_area(terrain_grid(country->terrain)));
    ground_clear(ground);
    if (!terrain_read_padded(country->terrain, LAYER_HEIGHT, window.whole, IMPASSABLE,
                             ground->heights, error)) {
        return false;
    }
    apply_water(ground, country, window);
    apply_zones(ground, country, window);
    return !minds_paint(country->travel) || apply_paint(ground, country, window, error);
}
