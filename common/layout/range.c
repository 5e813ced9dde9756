// A mountain range: peaks along a line, highest near its middle, with foothills to either side.
#include "common/layout/parts.h"
#include "common/layout/plane.h"
#include "common/layout/survey.h"
#include "common/layout/works.h"
#include "common/ops/brushes/mountain.h"
#include "common/road/line.h"

// Between peaks, as a share of the width. Their flanks add up to saddles.
#define PEAK_SPACING 0.24

enum {
    MAX_PEAKS = 200
};

static const Param params[] = {
    {PARAM(MountainRange, line, PARAM_POINTS), PLACE_LIMITS, .required = true,
     .most = AREA_MAX_POINTS, .help = "The line of its crest"},
    {PARAM(MountainRange, height, PARAM_NUMBER), .unit = "m", .min = 0.01, .max = 20000,
     .required = true, .help = "About how far its highest peak rises above the ground"},
    {PARAM(MountainRange, width, PARAM_NUMBER), .unit = "m", .min = 0.1, .max = AREA_MAX_SIZE,
     .fallback = NAN, .help = "From foot to foot; by default four times its height"},
    {PARAM(MountainRange, ruggedness, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 0.7,
     .help = "From rounded hills to sharp ridges and crags"},
    LAYOUT_SEED_PARAM(MountainRange),
    {0},
};

static double width_of(const MountainRange *range) {
    return isnan(range->width) ? 4 * range->height : range->width;
}

static double gaps_of(const MountainRange *range) {
    return round_even(line_length(&range->line) / (PEAK_SPACING * width_of(range)));
}

static bool check(const void *args, const Site *site, Error *error) {
    (void)site;
    return gaps_of(args) < MAX_PEAKS ||
           fail(error, ERROR_INVALID, "that is over %d peaks; make it wider, or its 'line' shorter",
                MAX_PEAKS);
}

// It shrinks until it is clear of roads and buildings, and is left out if its summit would rise
// from water or from a void.
static void raise_peak(Site *site, Point at, double height, double radius, double ruggedness,
                       uint64_t *random) {
    int64_t seed = (int64_t)(random_next(random) % 1000000);
    for (int i = 0; i < 4 && survey_is_firm(site, at, 0, INFINITY); i++) {
        Claim claim = claim_of_disc(STATURE_MOUNTAIN, at, radius + 0.01);
        if (site_allows(site, &claim, 0)) {
            Mountain mountain = {
                .at = {to_hundredths(at.x), to_hundredths(at.y)},
                .height = to_hundredths(height),
                .radius = fmax(to_hundredths(radius), 0.01),
                .stretch = 1,
                .ruggedness = to_hundredths(ruggedness),
                .seed = seed,
            };
            works_apply(site, &op_mountain, &mountain);
            return;
        }
        radius *= 0.7;
        height *= 0.6;
    }
}

static void lay_out(const void *args, Site *site) {
    const MountainRange *range = args;
    uint64_t random = mix64((uint64_t)range->seed);
    double radius = width_of(range) / 2;
    double length = line_length(&range->line);
    int gaps = (int)gaps_of(range);
    for (int i = 0; i <= gaps; i++) {
        double along = gaps > 0 ? (double)i / gaps : 0.5;
        Point crest = line_point(range->line, along * length);
        double across =
            90 + heading_between(line_point(range->line, fmax(along * length - radius, 0)),
                                 line_point(range->line, along * length + radius));
        double size = (0.55 + 1.8 * along * (1 - along)) *
                      (i == gaps / 2 ? 1 : 0.55 + 0.4 * random_fraction(&random));
        Point summit = point_toward(crest, across, 0.4 * radius * (random_fraction(&random) - 0.5));
        double height = range->height * size * (gaps > 1 ? 0.82 : 1);
        raise_peak(site, summit, height, radius * (0.7 + 0.3 * size), range->ruggedness, &random);

        double side = (i % 2 ? 1 : -1) * (0.45 + 0.15 * random_fraction(&random));
        raise_peak(site, point_toward(crest, across, side * radius), 0.22 * height, 0.45 * radius,
                   0.6 * range->ruggedness, &random);
    }
}

const Layout layout_range = {
    .name = "range",
    .summary = "A chain of mountains, with foothills",
    .params = params,
    .args_size = sizeof(MountainRange),
    .check = check,
    .lay_out = lay_out,
};
