#include "common/layout/site.h"

#include "common/base/memory.h"
#include "common/layout/survey.h"
#include "common/ops/scenery/place.h"
#include "common/scenery/recipe_text.h"
#include "common/scenery/stock.h"
#include "common/terrain/samples.h"

#include <math.h>

Extent extent_union(Extent a, Extent b) {
    Box box = {fmin(a.box.x0, b.box.x0), fmin(a.box.y0, b.box.y0), fmax(a.box.x1, b.box.x1),
               fmax(a.box.y1, b.box.y1)};
    return (Extent){box, fmax(a.top, b.top), a.objects + b.objects};
}

Site *site_new(const Terrain *terrain, SiteOutput *output, Progress *progress) {
    Site *site = memory_new(1, sizeof *site);
    site->terrain = terrain_copy(terrain);
    site->own_grid = *terrain_grid(terrain);
    site->grid = &site->own_grid;
    site->output = output;
    site->progress = progress;
    site->extent = NO_EXTENT;
    site->added = claims_new();
    return site;
}

void site_free(Site *site) {
    for (int i = 0; i < site->species_count; i++) {
        scenery_recipe_free(&site->species[i].recipe);
    }
    terrain_free(site->terrain);
    claims_free(site->standing);
    claims_free(site->added);
    free(site->ways);
    free(site);
}

void site_fail(Site *site, const Error *error) {
    if (site_is_sound(site)) {
        site->error = *error;
    }
}

void site_add_road(Site *site, const Road *road) {
    const Points *path = &road->path;
    for (int i = 0; i < road_piece_count(road); i++) {
        Way way = {path->items[i], path->items[int_min(i + 1, path->count - 1)], road->width,
                   .is_river = road->cut_only};
        site->ways = memory_grow(site->ways, site->way_count, sizeof way);
        site->ways[site->way_count++] = way;
        claims_add(site->added, claim_of_road(way.from, way.to, way.width));
    }
}

// Only a tile that lies partly outside, and may hold a new highest sample, has to be read.
static double highest_in(Site *site, Rect area) {
    int32_t highest = SAMPLE_VOID;
    Rect tiles = tiles_covering(area);
    for (int64_t i = 0; i < rect_area(tiles) && site_is_sound(site); i++) {
        int x = tiles.x0 + (int)(i % rect_width(tiles));
        int y = tiles.y0 + (int)(i / rect_width(tiles));
        Rect whole = grid_tile_area(site->grid, x, y);
        Rect part = rect_intersection(area, whole);
        int32_t most = terrain_tile(site->terrain, LAYER_HEIGHT, x, y)->summary.max;
        int32_t samples[TILE_AREA];
        if (rect_area(part) == rect_area(whole)) {
            highest = int_max(highest, most);
        } else if (most > highest &&
                   terrain_read(site->terrain, LAYER_HEIGHT, part, samples, &site->error)) {
            for (int64_t j = 0; j < rect_area(part); j++) {
                highest = int_max(highest, samples[j]);
            }
        }
    }
    return highest == SAMPLE_VOID ? -INFINITY : grid_metres(site->grid, highest);
}

static void extend_over(Site *site, Rect area) {
    if (!rect_is_empty(area)) {
        const Grid *grid = site->grid;
        Box box = {area.x0 * grid->cell_x, area.y0 * grid->cell_y, (area.x1 - 1) * grid->cell_x,
                   (area.y1 - 1) * grid->cell_y};
        site->extent = extent_union(site->extent, (Extent){box, highest_in(site, area), 0});
    }
}

enum {
    REMEMBERED_RECIPES = 1024
};

typedef struct {
    const char *text;
    Stature stature;
    SceneryExtent extent;
} Bulk;

// Objects that share a recipe mostly share its text, which is then read only once.
typedef struct {
    Site *site;
    Bulk known[REMEMBERED_RECIPES];
} Census;

// NULL if the text is no recipe.
static const Bulk *bulk_of(Census *census, const char *text, Error *error) {
    Bulk *bulk = &census->known[mix64((uintptr_t)text) % REMEMBERED_RECIPES];
    if (bulk->text != text) {
        SceneryRecipe recipe;
        if (!scenery_recipe_from_text(text, &recipe, error)) {
            return NULL;
        }
        *bulk = (Bulk){text, stature_of(recipe.model), scenery_extent(&recipe)};
        scenery_recipe_free(&recipe);
    }
    return bulk;
}

// Its objects have no ids yet, so they cannot join the terrain; but their ground is taken.
static void claim_planted(Site *site, const Planting *planting) {
    Census census = {.site = site};
    for (int i = 0; i < planting->objects.count && site_is_sound(site); i++) {
        const Stance *stance = &planting->objects.items[i];
        const Bulk *bulk = bulk_of(&census, planting->recipes.items[stance->recipe], &site->error);
        if (bulk) {
            Point at = {stance->x, stance->y, 0};
            site_claim(
                site,
                claim_of_object(bulk->stature, &bulk->extent, at, stance->turn, stance->scale),
                bulk->extent.top * stance->scale);
        }
    }
}

bool site_apply(Site *site, const Op *op, Error *error) {
    Terrain *after = terrain_copy(site->terrain);
    bool is_done = (op->type->fetch || op->type->number || op_apply(op, &after, NULL, error)) &&
                   progress_check(site->progress, error) &&
                   site->output->op(site->output, op, site->grid, error);
    terrain_free(is_done ? site->terrain : after);
    if (!is_done) {
        return false;
    }
    site->terrain = after;
    Region writes = op_footprint(op, site->grid).writes;
    extend_over(site, writes.samples);
    if (op->type == &op_road) {
        site_add_road(site, op->args);
    }
    if (op->type->number) {
        claim_planted(site, op->args);
    } else if (writes.aisles != 0) {
        claims_free(site->standing);
        site->standing = NULL;
    }
    return true;
}

static bool claim_standing(void *context, const SceneryObject *object, Error *error) {
    Census *census = context;
    Site *site = census->site;
    if (scenery_is_group(object) || (site->cleared != 0 && object->group == site->cleared)) {
        return true;
    }
    const Bulk *bulk = bulk_of(census, object->recipe, error);
    if (bulk) {
        Point at = {scenery_metres(object->x), scenery_metres(object->y), 0};
        claims_add(site->standing,
                   claim_of_object(bulk->stature, &bulk->extent, at, scenery_degrees(object),
                                   scenery_factor(object)));
    }
    return bulk != NULL;
}

bool site_allows(Site *site, const Claim *claim, double berth) {
    if (!site_is_sound(site) || !progress_check(site->progress, &site->error)) {
        return false;
    }
    if (!site->standing) {
        site->standing = claims_new();
        Census census = {.site = site};
        scenery_each(site->terrain, claim_standing, &census, &site->error);
    }
    return claims_allow(site->added, claim, berth) && claims_allow(site->standing, claim, berth);
}

void site_claim(Site *site, Claim claim, double top) {
    claims_add(site->added, claim);
    double ground = survey_ground(site, claim.x, claim.y).height;
    site->extent = extent_union(site->extent, (Extent){claim_box(&claim), ground + top, 1});
}

void site_keep_open(Site *site, Point at, double radius) {
    claims_add(site->added, claim_of_disc(STATURE_CROP, at, radius));
}
