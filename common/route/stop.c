#include "common/route/stop.h"

#include "common/terrain/samples.h"

bool stop_snap(Stop *stop, const Grid *grid, double x, double y, Error *error) {
    double column = floor(x / grid->cell_x + 0.5);
    double row = floor(y / grid->cell_y + 0.5);
    if (!(column >= 0 && column < grid->width && row >= 0 && row < grid->height)) {
        return fail(error, ERROR_INVALID,
                    "%s, %.10g,%.10g, is outside the world, which runs from 0,0 to %.10g,%.10g m",
                    stop->name, x, y, (grid->width - 1) * grid->cell_x,
                    (grid->height - 1) * grid->cell_y);
    }
    stop->cell = (Cell){(int)column, (int)row};
    return true;
}

// Always fails.
static bool explain_impassable(const Stop *stop, const Country *country, Error *error) {
    int32_t height;
    if (!terrain_read_one(country->terrain, LAYER_HEIGHT, stop->cell.x, stop->cell.y, &height,
                          error)) {
        return false;
    }
    const char *where = "in a no-go area";
    if (height == SAMPLE_VOID) {
        where = "on a void, where no height is known";
    } else if (height < terrain_setting(country->terrain, SETTING_WATER) &&
               isnan(country->travel->water_factor)) {
        where = "under water";
    }
    return fail(error, ERROR_NO_ROUTE, "no route: %s is %s", stop->name, where);
}

bool stop_land(Stop *stop, const Country *country, Error *error) {
    Ground ground = {0};
    bool is_read = ground_read(&ground, country, tile_of(stop->cell), error);
    stop->height = ground.heights[ground_index(stop->cell)];
    ground_clear(&ground);
    return is_read && (stop->height != IMPASSABLE || explain_impassable(stop, country, error));
}
