#include "client-vr/floor/sensing/calibration.h"

#include "client-vr/floor/firmware/frame.h"
#include "client-vr/floor/sensing/sheet.h"
#include "common/base/numeric.h"
#include "common/base/print.h"
#include "proto/files/draft.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#define HIGHEST_READING (FRAME_FULL_SCALE - 1.0)
#define SAME_FORCE 0.02 // points whose forces differ by less than this share are one

enum {
    COLUMN_TILE,
    COLUMN_CORNER,
    COLUMN_READING,
    COLUMN_NEWTONS
};

static const char *const columns[] = {"tile", "corner", "reading", "newtons", NULL};

// As a multiple of the fixed resistor's.
static double conductance(double reading) {
    reading = clamp(reading, 0, HIGHEST_READING);
    return reading / (FRAME_FULL_SCALE - reading);
}

double curve_newtons(const Curve *curve, double reading) {
    if (curve->count < 2) {
        double tare = curve->count ? conductance(curve->points[0].reading) : 0;
        return CALIBRATION_HALF_SCALE * (conductance(reading) - tare);
    }
    const CurvePoint *high = &curve->points[1];
    while (reading > high->reading && high < &curve->points[curve->count - 1]) {
        high++;
    }
    const CurvePoint *low = high - 1;
    double from = conductance(low->reading), to = conductance(high->reading);
    return low->newtons +
           (high->newtons - low->newtons) * (conductance(reading) - from) / (to - from);
}

// As the file holds it.
static double hundredths(double value) {
    return round(value * 100) / 100 + 0.0;
}

bool curve_add(Curve *curve, CurvePoint point, Error *error) {
    point =
        (CurvePoint){hundredths(fmin(point.reading, HIGHEST_READING)), hundredths(point.newtons)};
    CurvePoint kept[CURVE_MOST_POINTS + 1];
    int count = 0, place = 0;
    // With no tare yet, the first point is the origin.
    for (int i = 0; i < (curve->count ? curve->count : 1); i++) {
        CurvePoint old = curve->count ? curve->points[i] : (CurvePoint){0};
        if (fabs(old.newtons - point.newtons) <= SAME_FORCE * fmax(old.newtons, point.newtons)) {
            continue;
        }
        bool is_lighter = old.newtons < point.newtons;
        if (is_lighter ? old.reading >= point.reading : old.reading <= point.reading) {
            return fail(error, ERROR_INVALID,
                        "it reads %g under %g N but %g under %g N, and more force must read more",
                        point.reading, point.newtons, old.reading, old.newtons);
        }
        place += is_lighter;
        kept[count++] = old;
    }
    if (count == CURVE_MOST_POINTS) {
        return fail(error, ERROR_TOO_MANY, "a sensor can have only %d points", CURVE_MOST_POINTS);
    }
    memmove(kept + place + 1, kept + place, (count - place) * sizeof *kept);
    kept[place] = point;
    curve->count = count + 1;
    memcpy(curve->points, kept, curve->count * sizeof *kept);
    return true;
}

void curve_tare(Curve *curve, double reading) {
    Curve old = *curve;
    double shift = conductance(reading) - conductance(old.count ? old.points[0].reading : 0);
    *curve = (Curve){.points = {{hundredths(fmin(reading, HIGHEST_READING)), 0}}, .count = 1};
    for (int i = 1; i < old.count; i++) {
        double moved = conductance(old.points[i].reading) + shift;
        Error off_the_scale; // such a point is dropped
        curve_add(curve,
                  (CurvePoint){FRAME_FULL_SCALE * moved / (1 + moved), old.points[i].newtons},
                  &off_the_scale);
    }
}

static bool read_row(const Sheet *sheet, const Layout *layout, Calibration *calibration,
                     Error *error) {
    int tile, corner = 0;
    CurvePoint point;
    if (!sheet_index(sheet, COLUMN_TILE, layout_tile_count(layout), &tile, error) ||
        !sheet_number(sheet, COLUMN_READING, 0, FRAME_FULL_SCALE, &point.reading, error) ||
        !sheet_number(sheet, COLUMN_NEWTONS, 0, CORNER_MOST_FORCE, &point.newtons, error)) {
        return false;
    }
    const char *name = sheet_text(sheet, COLUMN_CORNER);
    while (corner < CORNER_COUNT && strcasecmp(name, corner_names[corner]) != 0) {
        corner++;
    }
    if (corner == CORNER_COUNT) {
        error_set(error, ERROR_INVALID, "corner is \"%s\", and must be nw, ne, sw or se", name);
    } else if (curve_add(&calibration->curves[tile][corner], point, error)) {
        return true;
    }
    error_prefix(error, "line %" PRId64 ": ", sheet->lines.number);
    return false;
}

bool calibration_parse(Buffer *text, const Layout *layout, Calibration *calibration, Error *error) {
    memset(calibration, 0, sizeof *calibration);
    Sheet sheet;
    bool is_good = sheet_open(&sheet, text, columns, error);
    while (is_good && sheet_next(&sheet)) {
        is_good = read_row(&sheet, layout, calibration, error);
    }
    return is_good;
}

void calibration_print(const Calibration *calibration, Buffer *text) {
    buffer_print(text, "tile,corner,reading,newtons\n");
    for (int tile = 0; tile < LAYOUT_MOST_TILES; tile++) {
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            const Curve *curve = &calibration->curves[tile][corner];
            for (int i = 0; i < curve->count; i++) {
                buffer_print(text, "%d,%s,%.2f,%.2f\n", tile, corner_names[corner],
                             curve->points[i].reading, curve->points[i].newtons);
            }
        }
    }
}

bool calibration_load(const char *path, const Layout *layout, Calibration *calibration,
                      Error *error) {
    memset(calibration, 0, sizeof *calibration);
    if (access(path, F_OK) != 0 && errno == ENOENT) {
        return true;
    }
    Buffer text = {0};
    bool loaded = lines_load(path, &text, error);
    if (loaded && !calibration_parse(&text, layout, calibration, error)) {
        error_prefix(error, "%s: ", path);
        loaded = false;
    }
    buffer_free(&text);
    return loaded;
}

bool calibration_save(const char *path, const Calibration *calibration, Error *error) {
    Draft draft;
    if (!draft_open(&draft, path, error)) {
        return false;
    }
    Buffer text = {0};
    calibration_print(calibration, &text);
    bool is_written = fwrite(text.bytes, text.size, 1, draft.file) == 1 ||
                      fail(error, ERROR_STORAGE, "cannot write %s: %s", path, strerror(errno));
    buffer_free(&text);
    if (!is_written) {
        draft_discard(&draft);
    }
    return is_written && draft_keep(&draft, error);
}
