#include "server/formats/geo/map_tile.h"

#include "server/formats/geo/crs.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_ZOOM = 30
};

#define EQUATOR (2 * M_PI * WGS84_RADIUS)

static bool read_address(const char *text, long numbers[3]) {
    for (int i = 0; i < 3; i++) {
        char *end;
        numbers[i] = strtol(text, &end, 10);
        if (!isdigit((unsigned char)*text) || *end != (i < 2 ? '/' : '\0')) {
            return false;
        }
        text = end + 1;
    }
    return numbers[0] <= MAX_ZOOM && numbers[1] >> numbers[0] == 0 && numbers[2] >> numbers[0] == 0;
}

bool map_tile_place(const char *address, int64_t side, Georeference *place, Error *error) {
    long numbers[3];
    if (!read_address(address, numbers)) {
        return fail(
            error, ERROR_INVALID,
            "--tile is Z/X/Y, such as 12/3626/1617, with X and Y less than 2^Z; not \"%.40s\"",
            address);
    }
    double extent = ldexp(EQUATOR, (int)-numbers[0]);
    double pixel = extent / (double)side;
    *place = (Georeference){.known = true,
                            .epsg = EPSG_WEB_MERCATOR,
                            .x = (double)numbers[1] * extent - EQUATOR / 2 + pixel / 2,
                            .y = EQUATOR / 2 - (double)numbers[2] * extent - pixel / 2,
                            .dx = pixel,
                            .dy = -pixel};
    return true;
}
