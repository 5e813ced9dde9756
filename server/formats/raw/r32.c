// R32: float32, little-endian, with NaN for a void and no header. It holds metres, or fractions of
// a range.
#include "server/formats/raw/raw.h"

#include <math.h>

// Whole numbers of metres, read as floats in the wrong byte order, all come out smaller than this.
#define ABSURDLY_SMALL 1e-30

static const RawLayout layout = {
    .format = SAMPLES_FLOAT, .sample_size = sizeof(float), .byte_order = BYTES_LITTLE};

static bool survey(void *values, Run run, double *stored, Error *error) {
    (void)error;
    values_survey(values, stored, run.count);
    return true;
}

static bool read_r32(const Import *import, Error *error) {
    Grid grid;
    Values values = values_new(import, NAN);
    if (!raw_grid(import, &layout, &grid, error)) {
        return false;
    }
    if (!isnan(import->options->range[0])) {
        if (!raw_visit(import, &layout, &grid, survey, &values, error)) {
            return false;
        }
        values_stretch_fractions(&values);
    }
    if (!raw_read(&layout, &grid, &values, error)) {
        return false;
    }
    double greatest = fmax(-values.lowest, values.highest);
    if (greatest > 0 && greatest < ABSURDLY_SMALL) {
        return fail(error, ERROR_INVALID, "no height is more than %g m: check --byte-order",
                    greatest);
    }
    values_note_doubts(&values);
    return true;
}

const Importer r32_importer = {
    .name = "an .r32",
    .extensions = EXTENSIONS("r32"),
    .uses = USES_RAW | USES_RANGE,
    .read = read_r32,
};
