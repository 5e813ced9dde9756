#include "common/terrain/floor.h"

#include "common/base/angle.h"

#include <string.h>

// Seconds. A shorter time would log more than a step a second.
#define LEAST_REFILL 10.0

// After this many, 3% of a print is left.
#define REFILL_TURNS 10

const Param floor_params[] = {
    {PARAM(Floor, x, PARAM_NUMBER), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE},
    {PARAM(Floor, y, PARAM_NUMBER), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE},
    {PARAM(Floor, heading, PARAM_NUMBER), .unit = "degrees", .min = -360, .max = 360},
    {PARAM(Floor, scale, PARAM_NUMBER), .min = FLOOR_LEAST_SCALE, .max = FLOOR_MOST_SCALE,
     .fallback = 1},
    {PARAM(Floor, columns, PARAM_INTEGER), .min = 1, .max = FLOOR_MOST_TILES_ACROSS, .fallback = 6},
    {PARAM(Floor, rows, PARAM_INTEGER), .min = 1, .max = FLOOR_MOST_TILES_ACROSS, .fallback = 6},
    {PARAM(Floor, tile, PARAM_NUMBER), .unit = "m", .min = 0.01, .max = 10, .fallback = 0.305},
    {PARAM(Floor, refill, PARAM_NUMBER), .unit = "s", .min = 0, .max = 86400},
    {0},
};

Floor floor_default(const Grid *grid) {
    Floor floor;
    params_reset(floor_params, &floor);
    floor.x = (grid->width - 1) * grid->cell_x / 2;
    floor.y = (grid->height - 1) * grid->cell_y / 2;
    return floor;
}

bool floor_check(const Floor *floor, Error *error) {
    return floor->refill == 0 || floor->refill >= LEAST_REFILL ||
           fail(error, ERROR_INVALID, "'refill' must be at least %g s, or 0 to keep the prints",
                LEAST_REFILL);
}

bool floor_check_id(const char *id, Error *error) {
    size_t length = strspn(id, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.");
    return (length > 0 && length < FLOOR_ID_SIZE && id[length] == '\0' && id[0] != '.') ||
           fail(error, ERROR_INVALID,
                "a floor's id is 1 to %d letters, digits, '-', '_' and '.', and does not begin "
                "with '.'",
                FLOOR_ID_SIZE - 1);
}

Point floor_to_world(const Floor *floor, double east, double south) {
    double sine = sine_of_degrees(floor->heading) * floor->scale;
    double cosine = cosine_of_degrees(floor->heading) * floor->scale;
    return (Point){.x = floor->x + east * cosine - south * sine,
                   .y = floor->y + east * sine + south * cosine};
}

double floor_refill_period(const Floor *floor) {
    return floor->refill / REFILL_TURNS;
}
