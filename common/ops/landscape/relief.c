#include "common/ops/landscape/relief.h"

#include "common/base/memory.h"

#include "common/base/vector.h"
#include <math.h>
#include <string.h>

Relief relief_new(int width, int height) {
    Relief relief = {.width = width, .height = height};
    relief.padded = rect_grown((Rect){0, 0, width, height}, RELIEF_BORDER, RELIEF_BORDER);
    relief.heights = memory_resize(NULL, rect_area(relief.padded), sizeof(float));
    for (int64_t i = 0, count = rect_area(relief.padded); i < count; i++) {
        relief.heights[i] = NAN;
    }
    return relief;
}

Relief relief_copy(const Relief *relief) {
    Relief copy = *relief;
    copy.heights = memory_copy(relief->heights, rect_area(relief->padded) * sizeof(float));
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

static void grow_by_one(const Relief *relief) {
    Filling *fillings = NULL;
    size_t count = 0;
    for (int y = -RELIEF_APRON; y < relief->height + RELIEF_APRON; y++) {
        float *row = relief_at(relief, 0, y);
        for (int x = -RELIEF_APRON; x < relief->width + RELIEF_APRON; x++) {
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

Relief relief_halved(const Relief *relief) {
    Relief half = relief_new(relief->width / 2 + 1, relief->height / 2 + 1);
    int stride = rect_width(relief->padded);
    for (int y = 0; y < half.height; y++) {
        for (int x = 0; x < half.width; x++) {
            const float *centre = relief_at(relief, 2 * x, 2 * y);
            *relief_at(&half, x, y) =
                0.25f * (blurred(centre - stride) + blurred(centre + stride)) +
                0.5f * blurred(centre);
        }
    }
    relief_add_apron(&half);
    return half;
}

// A cubic B-spline's value at a sample, or halfway from it to the next.
static float enlarged(const float *value, int stride, bool is_halfway) {
    return is_halfway ? 0.5f * (value[0] + value[stride])
                      : 0.125f * (value[-stride] + value[stride]) + 0.75f * value[0];
}

void relief_subtract(const Relief *relief, const Relief *other) {
    for (int64_t i = 0, count = rect_area(relief->padded); i < count; i++) {
        float difference = relief->heights[i] - other->heights[i];
        relief->heights[i] = isnan(difference) ? 0 : difference;
    }
}

void relief_add_doubled(const Relief *relief, const Relief *half) {
    int stride = rect_width(half->padded);
    float *line = memory_new(stride, sizeof *line);
    // Places are counted from the corner of the half's border, so that none is negative.
    for (int y = -RELIEF_APRON; y < relief->height + RELIEF_APRON; y++) {
        int from_north = y + 2 * RELIEF_BORDER;
        for (int i = 0; i < stride; i++) {
            line[i] = enlarged(half->heights + from_north / 2 * stride + i, stride, from_north % 2);
        }
        float *row = relief_at(relief, 0, y);
        for (int x = -RELIEF_APRON; x < relief->width + RELIEF_APRON; x++) {
            int from_west = x + 2 * RELIEF_BORDER;
            row[x] += enlarged(line + from_west / 2, 1, from_west % 2);
        }
    }
    free(line);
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

void relief_spread_silt(const Relief *relief, const Relief *bedrock, float creep) {
    int west = relief->padded.x0;
    int count = rect_width(relief->padded);
    size_t row_size = count * sizeof(float);
    float *north = memory_new(1, row_size);
    float *own = memory_copy(relief_at(relief, west, -RELIEF_APRON - 1), row_size);
    for (int y = -RELIEF_APRON; y < relief->height + RELIEF_APRON; y++) {
        float *row = relief_at(relief, west, y);
        memcpy(north, own, row_size);
        memcpy(own, row, row_size);
        spread_row(north, own, row + count, relief_at(bedrock, west, y), count, creep, row);
    }
    free(north);
    free(own);
}
