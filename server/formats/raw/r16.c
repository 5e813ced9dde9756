// R16 and RAW: unsigned 16-bit levels from black to white, little-endian, with no header. A RAW
// may be of another depth.
#include "server/formats/image/picture.h"
#include "server/formats/raw/raw.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    // Fewer steps than this cannot tell the byte order.
    ENOUGH_STEPS = 200
};

// How much each byte changes from sample to sample, summed.
typedef struct {
    int64_t high, low;
    int64_t steps;
} Roughness;

static const RawLayout layout = {
    .format = SAMPLES_UNSIGNED, .sample_size = sizeof(uint16_t), .byte_order = BYTES_LITTLE};

static const RawLayout byte_layout = {.format = SAMPLES_UNSIGNED, .sample_size = sizeof(uint8_t)};

// NOLINTNEXTLINE(readability-non-const-parameter): it is a RawVisitor.
static bool add_roughness(void *context, Run run, double *stored, Error *error) {
    (void)error;
    Roughness *roughness = context;
    for (int i = 1; i < run.count; i++) {
        int level = (int)stored[i];
        int before = (int)stored[i - 1];
        roughness->high += abs((level >> 8) - (before >> 8));
        roughness->low += abs((level & 0xff) - (before & 0xff));
        roughness->steps += level != before;
    }
    return true;
}

// In ground, the high byte is the calmer; unless the low one is unused.
static bool check_byte_order(const Import *import, const Grid *grid, Error *error) {
    Roughness roughness = {0};
    if (import->options->byte_order >= 0) {
        return true;
    }
    if (!raw_visit(import, &layout, grid, add_roughness, &roughness, error)) {
        return false;
    }
    return roughness.steps < ENOUGH_STEPS || roughness.low == 0 ||
           roughness.high <= 2 * roughness.low ||
           fail(error, ERROR_INVALID,
                "the file is noise in little-endian order, and ground in the other: give "
                "--byte-order big, or --byte-order little if the noise is meant");
}

static bool read_levels(const Import *import, const RawLayout *levels, Error *error) {
    Grid grid;
    if (!raw_grid(import, levels, &grid, error) ||
        (levels->sample_size > 1 && !check_byte_order(import, &grid, error))) {
        return false;
    }
    double range[2];
    int white = levels->sample_size > 1 ? FULL_LEVEL : UINT8_MAX;
    picture_range(import, &grid, white, range);
    Values values = values_new(import, NAN);
    values_stretch(&values, range, white);
    return raw_read(levels, &grid, &values, error);
}

static bool read_r16(const Import *import, Error *error) {
    return read_levels(import, &layout, error);
}

// Whether the file's length is that of samples of this size, and not of 16 bits.
static bool fits_only(const Import *import, int sample_size) {
    const int *size = import->options->size;
    return size[0] != 0 ? (int64_t)size[0] * size[1] * sample_size == import->size
                        : raw_square_side(import, &(RawLayout){.sample_size = sample_size}) != 0;
}

static bool check_depth(const Import *import, Error *error) {
    bool are_bytes = fits_only(import, sizeof(uint8_t));
    bool are_floats = fits_only(import, sizeof(float));
    return !(are_bytes || are_floats) ||
           fail(error, ERROR_INVALID,
                "the file's %" PRId64 " bytes do not fit %s of 16-bit samples. Unless it is "
                "truncated, give its shape with --size WxH, or its samples with --depth %s",
                import->size, import->options->size[0] != 0 ? "that size" : "a square",
                !are_floats ? "8"
                : are_bytes ? "8 or 32"
                            : "32");
}

static bool read_raw(const Import *import, Error *error) {
    if (import->options->first_row < 0) {
        notes_add(import->notes, "Assumed that the north row comes first. For a RAW from Unity, "
                                 "give --first-row south.");
    }
    switch (import->options->depth) {
    case DEPTH_8:
        return read_levels(import, &byte_layout, error);
    case DEPTH_16:
        return read_r16(import, error);
    case DEPTH_32:
        return r32_importer.read(import, error);
    default:
        return check_depth(import, error) && read_r16(import, error);
    }
}

const Importer r16_importer = {
    .name = "an .r16",
    .extensions = EXTENSIONS("r16"),
    .uses = USES_RAW | USES_RANGE,
    .read = read_r16,
};

const Importer raw_importer = {
    .name = "a .raw",
    .extensions = EXTENSIONS("raw"),
    .uses = USES_RAW | USES_RANGE | USES_DEPTH,
    .read = read_raw,
};
