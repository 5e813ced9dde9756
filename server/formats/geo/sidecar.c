#include "server/formats/geo/sidecar.h"

#include "common/base/text.h"
#include "server/formats/text/number.h"

#include <math.h>
#include <string.h>

#define BETWEEN_NUMBERS " \t\r\n\xef\xbb\xbf" // with the bytes of a byte-order mark

// A rotation that moves no sample by more than this part of a cell is rounding.
#define NEGLIGIBLE_SKEW 0.01

// The order of a world file's numbers.
static const int tfw_terms[AUX_TRANSFORM_SIZE] = {
    AUX_DX, AUX_Y_PER_COLUMN, AUX_X_PER_ROW, AUX_DY, AUX_X, AUX_Y};

char *sidecar_path(const char *path, SidecarKind kind, int choice) {
    const char *name = basename(path);
    const char *end = name + strlen(name) - (text_ends_with(name, ".gz") ? strlen(".gz") : 0);
    if (kind == SIDECAR_AUX) {
        return choice == 0 ? text_format("%.*s.aux.xml", (int)(end - path), path) : NULL;
    }
    const char *dot = memrchr(name, '.', end - name);
    int stem = (int)((dot ? dot : end) - path);
    if (kind == SIDECAR_HDR) {
        return choice < 2 ? text_format("%.*s.hdr", choice ? stem : (int)(end - path), path) : NULL;
    }
    if (choice == 0) {
        return text_format("%.*s.%s", stem, path, kind == SIDECAR_PRJ ? "prj" : "wld");
    }
    if (kind == SIDECAR_PRJ || !dot || dot + 1 == end) {
        return NULL;
    }
    if (choice == 1) {
        return text_format("%.*s.%c%cw", stem, path, dot[1], end[-1]); // .tfw, .pgw
    }
    return choice == 2 ? text_format("%.*sw", (int)(end - path), path) : NULL; // .tifw
}

bool transform_is_rotated(const double terms[AUX_TRANSFORM_SIZE], int64_t width, int64_t height) {
    return fabs(terms[AUX_X_PER_ROW]) * (double)height > NEGLIGIBLE_SKEW * fabs(terms[AUX_DX]) ||
           fabs(terms[AUX_Y_PER_COLUMN]) * (double)width > NEGLIGIBLE_SKEW * fabs(terms[AUX_DY]);
}

// `option` is the one that gave the terms.
static bool place_north_up(const double terms[AUX_TRANSFORM_SIZE], int64_t width, int64_t height,
                           const char *option, Georeference *place, Error *error) {
    *place = (Georeference){
        .x = terms[AUX_X], .y = terms[AUX_Y], .dx = terms[AUX_DX], .dy = terms[AUX_DY]};
    return (place->dx > 0 && place->dy < 0 && !transform_is_rotated(terms, width, height)) ||
           fail(error, ERROR_INVALID,
                "by the file beside it, the raster is rotated or mirrored. Turn it north up with "
                "`gdalwarp -r cubic FILE north-up.tif`; or give %s '' to take it as it is",
                option);
}

bool aux_place(const Aux *aux, int64_t width, int64_t height, Georeference *place, Error *error) {
    if (!place_north_up(aux->transform, width, height, "--aux", place, error)) {
        return false;
    }
    place->x += place->dx / 2;
    place->y += place->dy / 2;
    return true;
}

bool tfw_parse(const char *text, int64_t width, int64_t height, Georeference *place, Error *error) {
    double terms[AUX_TRANSFORM_SIZE];
    for (int i = 0; i < AUX_TRANSFORM_SIZE; i++) {
        text += strspn(text, BETWEEN_NUMBERS);
        Span word = {text, text + strcspn(text, BETWEEN_NUMBERS)};
        double *term = &terms[tfw_terms[i]];
        if (!number_read(word, number_hint(word).mark, term) || fabs(*term) > MAX_COORDINATE) {
            return fail(
                error, ERROR_INVALID,
                "the world file (.tfw, .pgw, .wld) is not six numbers; --tfw '' leaves it out");
        }
        text = word.end;
    }
    return place_north_up(terms, width, height, "--tfw", place, error);
}
