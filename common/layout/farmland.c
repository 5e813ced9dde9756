#include "common/layout/farmland.h"

#include "common/base/memory.h"
#include "common/layout/parts.h"
#include "common/layout/plane.h"
#include "common/layout/survey.h"

// Metres.
#define PARCEL_LENGTH 76.0
#define PARCEL_WIDTH 54.0
#define CORNER_STRAY 11.0

enum {
    REACH = 7 // parcels, to each side of the centre
};

// Parcels share their corners, so each strays alike for all four.
static Point corner_at(const Farmland *farmland, int column, int row) {
    double heading = (double)(farmland->seed % 180);
    uint64_t random = mix64(mix64(farmland->seed + (uint64_t)column) + (uint64_t)row);
    double along =
        (column - 0.5) * PARCEL_LENGTH + CORNER_STRAY * (2 * random_fraction(&random) - 1);
    double across = (row - 0.5) * PARCEL_WIDTH + CORNER_STRAY * (random_fraction(&random) - 0.5);
    Point at = point_toward(point_toward(farmland->centre, heading, along), heading + 90, across);
    return (Point){to_hundredths(at.x), to_hundredths(at.y), 0};
}

static Point halfway(Point a, Point b) {
    return (Point){(a.x + b.x) / 2, (a.y + b.y) / 2, 0};
}

// One corner may be wet or steep.
static bool is_fit(Site *site, const Area *area, const Point corners[4]) {
    Point middle = halfway(corners[0], corners[2]);
    int poor_corners = 0;
    for (int i = 0; i < 4; i++) {
        if (area_depth(area, corners[i].x, corners[i].y) < 0) {
            return false;
        }
        poor_corners += !survey_is_firm(site, corners[i], 0, slope_of_degrees(20));
    }
    Claim heart = claim_of_disc(STATURE_CROP, middle, 0.3 * PARCEL_WIDTH);
    return poor_corners <= 1 && survey_is_firm(site, middle, 14, slope_of_degrees(15)) &&
           site_allows(site, &heart, 14);
}

static bool try_field(Site *site, const Farmland *farmland, int column, int row, uint64_t *random) {
    static const FieldCrop crops[] = {FIELD_WHEAT,    FIELD_PASTURE,  FIELD_MAIZE, FIELD_WHEAT,
                                      FIELD_WHEAT,    FIELD_PASTURE,  FIELD_VINE,  FIELD_CABBAGE,
                                      FIELD_LAVENDER, FIELD_SUNFLOWER};
    Point corners[] = {corner_at(farmland, column, row), corner_at(farmland, column + 1, row),
                       corner_at(farmland, column + 1, row + 1),
                       corner_at(farmland, column, row + 1)};
    if (!is_fit(site, farmland->area, corners)) {
        return false;
    }
    Point middle = halfway(corners[0], corners[2]);
    Field field;
    params_reset(layout_field.params, &field);
    field.area.polygon = (Points){corners, COUNT_OF(corners)};
    field.crop = crops[random_next(random) % COUNT_OF(crops)];
    field.season = farmland->season;
    field.hedge = 0.7;
    field.max_slope = 15;
    field.seed = (int64_t)(random_next(random) % 1000000);
    if (!survey_is_firm(site, middle, 22, slope_of_degrees(field.max_slope - 2))) {
        field.crop = FIELD_PASTURE;
    }
    layout_field.lay_out(&field, site);
    for (int i = 0; i < COUNT_OF(corners); i++) {
        site_keep_open(site, halfway(corners[i], middle), PARCEL_WIDTH / 4);
    }
    site_keep_open(site, middle, PARCEL_WIDTH / 3);
    return true;
}

void farmland_lay_out(Site *site, Farmland farmland) {
    uint64_t random = farmland.seed;
    int count = 0;
    // In rings, the nearest first.
    for (int ring = 1; ring <= REACH * REACH; ring++) {
        for (int row = -REACH; row <= REACH; row++) {
            for (int column = -REACH; column <= REACH; column++) {
                if (row * row + 2 * column * column == ring && count < farmland.fields) {
                    count += try_field(site, &farmland, column, row, &random);
                }
            }
        }
    }
}
