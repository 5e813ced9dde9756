#include "common/ops/landscape/relief.h"

#include "common/base/memory.h"
#include "common/base/parallel.h"
#include "common/base/vector.h"

#include <math.h>
#include <string.h>

Relief relief_new(int width, int height) {
    Relief relief = {.width = width, .height = height};
    relief.padded = rect_grown((Rect){0, 0, width, height}, RELIEF_BORDER, RELIEF_BORDER);
    relief.heights = memory_dense(rect_area(relief.padded), sizeof(float));
    for (int64_t i = 0, count = rect_area(relief.padded); i < count; i++) {
        relief.heights[i] = NAN;
    }
    return relief;
}

Relief relief_copy(const Relief *relief) {
    Relief copy = *relief;
    copy.heights = memory_dense(rect_area(relief->padded), sizeof(float));
    memcpy(copy.heights, relief->heights, rect_area(relief->padded) * sizeof(float));
    return copy;
}

void relief_free(Relief *relief) {
    free(relief->heights);
    relief->heights = NULL;
}

// The mean of the slopes that run toward a void, each carried on. NAN if no ground is beside it.
static float carried_on(const float *height, int stride) {
    const int ways[] = {1, -1, stride, -stride};
    float sum = 0;
    int count = 0;
    for (int i = 0; i < COUNT_OF(ways); i++) {
        float near = height[ways[i]];
        float far = height[2 * ways[i]];
        if (!isnan(near)) {
            sum += isnan(far) ? near : near + (near - far);
            count++;
        }
    }
    return count ? sum / (float)count : NAN;
}

typedef struct {
    float *place;
    float height;
} Filling;

VECTORISED static bool has_void(const float *heights, int count) {
    int voids = 0;
    for (int i = 0; i < count; i++) {
        voids += isnan(heights[i]) != 0;
    }
    return voids > 0;
}

static void grow_by_one(const Relief *relief) {
    Filling *fillings = NULL;
    size_t count = 0;
    for (int y = -RELIEF_APRON; y < relief->height + RELIEF_APRON; y++) {
        float *row = relief_at(relief, 0, y);
        bool is_whole = !has_void(row, relief->width);
        for (int x = -RELIEF_APRON; x < relief->width + RELIEF_APRON; x++) {
            x = x == 0 && is_whole ? relief->width : x;
            float height = isnan(row[x]) ? carried_on(row + x, rect_width(relief->padded)) : NAN;
            if (!isnan(height)) {
                fillings = memory_grow(fillings, count, sizeof *fillings);
                fillings[count++] = (Filling){.place = row + x, .height = height};
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        *fillings[i].place = fillings[i].height;
    }
    free(fillings);
}

void relief_add_apron(const Relief *relief) {
    for (int i = 0; i < RELIEF_APRON; i++) {
        grow_by_one(relief);
    }
}

static INLINED float blurred(const float *height) {
    return 0.25f * (height[-1] + height[1]) + 0.5f * height[0];
}

typedef struct {
    const Relief *whole, *half;
} Sizes;

VECTORISED static void halve_band(void *context, Rect band) {
    const Sizes *sizes = context;
    int stride = rect_width(sizes->whole->padded);
    for (int y = band.y0; y < band.y1; y++) {
        const float *row = relief_at(sizes->whole, 0, 2 * y);
        float *halved = relief_at(sizes->half, 0, y);
        INDEPENDENT
        for (int x = 0; x < band.x1; x++, row += 2) {
            halved[x] =
                0.25f * (blurred(row - stride) + blurred(row + stride)) + 0.5f * blurred(row);
        }
    }
}

Relief relief_halved(const Relief *relief) {
    Relief half = relief_new(relief->width / 2 + 1, relief->height / 2 + 1);
    parallel_bands((Rect){0, 0, half.width, half.height}, halve_band, &(Sizes){relief, &half});
    relief_add_apron(&half);
    return half;
}

// A cubic B-spline's value at a sample, or halfway from it to the next.
static INLINED float enlarged(const float *value, int stride, bool is_halfway) {
    return is_halfway ? 0.5f * (value[0] + value[stride])
                      : 0.125f * (value[-stride] + value[stride]) + 0.75f * value[0];
}

void relief_subtract(const Relief *relief, const Relief *other) {
    for (int64_t i = 0, count = rect_area(relief->padded); i < count; i++) {
        float difference = relief->heights[i] - other->heights[i];
        relief->heights[i] = isnan(difference) ? 0 : difference;
    }
}

static Rect with_apron(const Relief *relief) {
    return rect_grown((Rect){0, 0, relief->width, relief->height}, RELIEF_APRON, RELIEF_APRON);
}

static void add_doubled_band(void *context, Rect band) {
    const Sizes *sizes = context;
    int stride = rect_width(sizes->half->padded);
    float *line = memory_new(stride, sizeof *line);
    // Places are counted from the corner of the half's border, so that none is negative.
    for (int y = band.y0; y < band.y1; y++) {
        int from_north = y + 2 * RELIEF_BORDER;
        const float *halved = sizes->half->heights + from_north / 2 * stride;
        for (int i = 0; i < stride; i++) {
            line[i] = enlarged(halved + i, stride, from_north % 2);
        }
        float *row = relief_at(sizes->whole, 0, y);
        for (int x = band.x0; x < band.x1; x++) {
            int from_west = x + 2 * RELIEF_BORDER;
            row[x] += enlarged(line + from_west / 2, 1, from_west % 2);
        }
    }
    free(line);
}

void relief_add_doubled(const Relief *relief, const Relief *half) {
    parallel_bands(with_apron(relief), add_doubled_band, &(Sizes){relief, half});
}

// `north` and `own` are copies of the old rows, since the result replaces them.
VECTORISED static void spread_row(const float *north, const float *own, const float *south,
                                  const float *bedrock, int count, float creep,
                                  float *restrict result) {
    for (int x = 1; x < count - 1; x++) {
        float mean = 0.25f * (blurred(north + x) + blurred(south + x)) + 0.5f * blurred(own + x);
        float wanted = mean - own[x];
        float silt = own[x] > bedrock[x] ? own[x] - bedrock[x] : 0;
        float loose = silt + creep * fabsf(wanted);
        float change = wanted > loose ? loose : wanted;
        change = wanted < -loose ? -loose : change;
        result[x] = own[x] + (isnan(change) ? 0 : change);
    }
}

typedef struct {
    const Relief *relief, *bedrock;
    float creep;
    // Copies of the two rows at each border between bands, which the other side may change first.
    float *borders;
} Spreading;

static float *border_above(const Spreading *spreading, int y) {
    size_t index = (y + RELIEF_APRON) / PARALLEL_BAND_ROWS;
    return spreading->borders + 2 * index * rect_width(spreading->relief->padded);
}

static void spread_band(void *context, Rect band) {
    const Spreading *spreading = context;
    const Relief *relief = spreading->relief;
    int west = relief->padded.x0;
    int count = rect_width(relief->padded);
    size_t row_size = count * sizeof(float);
    float *north = memory_new(1, row_size);
    float *own = memory_copy(border_above(spreading, band.y0), row_size);
    for (int y = band.y0; y < band.y1; y++) {
        float *row = relief_at(relief, west, y);
        bool meets_another = y + 1 == band.y1 && band.y1 < with_apron(relief).y1;
        const float *south = (meets_another ? border_above(spreading, band.y1) : row) + count;
        memcpy(north, own, row_size);
        memcpy(own, row, row_size);
        spread_row(north, own, south, relief_at(spreading->bedrock, west, y), count,
                   spreading->creep, row);
    }
    free(north);
    free(own);
}

void relief_spread_silt(const Relief *relief, const Relief *bedrock, float creep) {
    Rect area = with_apron(relief);
    size_t border_size = 2 * sizeof(float) * rect_width(relief->padded);
    Spreading spreading = {relief, bedrock, creep,
                           memory_new(rect_height(area) / PARALLEL_BAND_ROWS + 1, border_size)};
    for (int y = area.y0; y < area.y1; y += PARALLEL_BAND_ROWS) {
        memcpy(border_above(&spreading, y), relief_at(relief, relief->padded.x0, y - 1),
               border_size);
    }
    parallel_bands(area, spread_band, &spreading);
    free(spreading.borders);
}
