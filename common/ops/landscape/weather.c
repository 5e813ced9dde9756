#include "common/ops/landscape/weather.h"

#include "common/base/numeric.h"

enum {
    LEAST_SIDE = 16 // of a relief that is worth halving
};

// The rain's force on a copy, as a share of that on the next finer one.
#define COARSER_FORCE 0.6f
// How much bare ground is evened out after a shower of full force.
#define CREEP 0.15f

// One of the copies.
typedef struct {
    Weather weather;
    const Relief *relief;
    const Relief *bedrock; // the relief as it was
    double share;          // of the whole work, that this copy and the coarser ones are
    Progress *progress;
} Scale;

static bool wear(const Scale *scale, Error *error);

static bool wear_coarser(const Scale *scale, Error *error) {
    Relief bedrock = relief_halved(scale->relief);
    Relief relief = relief_copy(&bedrock);
    Scale coarser = *scale;
    coarser.relief = &relief;
    coarser.bedrock = &bedrock;
    coarser.share /= 4;
    coarser.weather.coarsest /= 2;
    coarser.weather.rain.force *= COARSER_FORCE;
    coarser.weather.rain.seed = mix64(scale->weather.rain.seed + 1);
    bool done = wear(&coarser, error);
    relief_subtract(&relief, &bedrock);
    relief_add_doubled(scale->relief, &relief);
    relief_free(&bedrock);
    relief_free(&relief);
    return done;
}

static bool wear(const Scale *scale, Error *error) {
    const Weather *weather = &scale->weather;
    const Relief *relief = scale->relief;
    bool has_coarser =
        weather->coarsest >= 2 && int_min(relief->width, relief->height) >= LEAST_SIDE;
    if (has_coarser && !wear_coarser(scale, error)) {
        return false;
    }
    Rain rain = weather->rain;
    uint64_t random = rain.seed;
    for (int i = 0; i < weather->showers; i++) {
        double fraction = scale->share * (0.25 + 0.75 * i / weather->showers);
        rain.seed = random_next(&random);
        if (!progress_report(scale->progress, fraction, error) ||
            !rain_fall(&rain, relief, scale->progress, error)) {
            return false;
        }
        relief_spread_silt(relief, scale->bedrock, CREEP * rain.force);
    }
    return true;
}

bool weather_wear(const Weather *weather, const Relief *relief, Progress *progress, Error *error) {
    Relief bedrock = relief_copy(relief);
    Scale finest = {.weather = *weather,
                    .relief = relief,
                    .bedrock = &bedrock,
                    .share = 1,
                    .progress = progress};
    bool done = wear(&finest, error);
    relief_free(&bedrock);
    return done;
}
