#include "client-vr/floor/alignment.h"

#include "proto/files/draft.h"
#include "proto/params_json.h"
#include "proto/text/lines.h"
#include "proto/text/setting.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Twice the area of the triangle at each corner, in pictures, below which it counts as flat.
#define LEAST_TURN 1e-3

#define CORNER(its_name, index)                                                                    \
    {                                                                                              \
        .name = (its_name), .type = PARAM_PAIR, .required = true,                                  \
        .offset = sizeof(double[2]) * (index), .min = -ALIGNMENT_OVERHANG,                         \
        .max = 1 + ALIGNMENT_OVERHANG                                                              \
    }

static const Param corner_params[] = {
    CORNER("north_west", 0),
    CORNER("north_east", 1),
    CORNER("south_east", 2),
    CORNER("south_west", 3),
    {0},
};

Alignment alignment_centred(double floor_aspect, double picture_aspect, double share) {
    double x = share * fmin(floor_aspect / picture_aspect, 1) / 2;
    double y = share * fmin(picture_aspect / floor_aspect, 1) / 2;
    return (Alignment){
        {{0.5 - x, 0.5 - y}, {0.5 + x, 0.5 - y}, {0.5 + x, 0.5 + y}, {0.5 - x, 0.5 + y}}};
}

bool alignment_is_sound(const Alignment *alignment) {
    int turns = 0;
    for (int i = 0; i < ALIGNMENT_CORNERS; i++) {
        const double *a = alignment->corners[i];
        const double *b = alignment->corners[(i + 1) % ALIGNMENT_CORNERS];
        const double *c = alignment->corners[(i + 2) % ALIGNMENT_CORNERS];
        double turn = (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);
        turns += (turn > LEAST_TURN) - (turn < -LEAST_TURN);
    }
    return abs(turns) == ALIGNMENT_CORNERS;
}

// The square-to-quadrilateral case in Heckbert, "Fundamentals of Texture Mapping and Image
// Warping".
Homography alignment_homography(const Alignment *alignment) {
    const double(*p)[2] = alignment->corners;
    double skew[2], first[2], second[2];
    for (int axis = 0; axis < 2; axis++) {
        skew[axis] = p[0][axis] - p[1][axis] + p[2][axis] - p[3][axis];
        first[axis] = p[1][axis] - p[2][axis];
        second[axis] = p[3][axis] - p[2][axis];
    }
    double area = first[0] * second[1] - second[0] * first[1];
    double g = (skew[0] * second[1] - second[0] * skew[1]) / area;
    double h = (first[0] * skew[1] - skew[0] * first[1]) / area;
    Homography homography = {.rows[2] = {g, h, 1}};
    for (int axis = 0; axis < 2; axis++) {
        homography.rows[axis][0] = (1 + g) * p[1][axis] - p[0][axis];
        homography.rows[axis][1] = (1 + h) * p[3][axis] - p[0][axis];
        homography.rows[axis][2] = p[0][axis];
    }
    return homography;
}

static double cofactor(const Homography *homography, int row, int column) {
    const double *a = homography->rows[(row + 1) % 3];
    const double *b = homography->rows[(row + 2) % 3];
    return a[(column + 1) % 3] * b[(column + 2) % 3] - a[(column + 2) % 3] * b[(column + 1) % 3];
}

Homography homography_inverse(const Homography *homography) {
    double determinant = 0;
    for (int column = 0; column < 3; column++) {
        determinant += homography->rows[0][column] * cofactor(homography, 0, column);
    }
    Homography inverse;
    for (int i = 0; i < 9; i++) {
        inverse.rows[i / 3][i % 3] = cofactor(homography, i % 3, i / 3) / determinant;
    }
    return inverse;
}

Point homography_apply(const Homography *homography, double x, double y) {
    double image[3];
    for (int i = 0; i < 3; i++) {
        image[i] = homography->rows[i][0] * x + homography->rows[i][1] * y + homography->rows[i][2];
    }
    return (Point){.x = image[0] / image[2], .y = image[1] / image[2]};
}

static bool read_corners(const IniFile *ini, Alignment *alignment, Error *error) {
    json_t *object = json_object();
    bool is_read = true;
    for (int i = 0; is_read && i < ini->count; i++) {
        is_read = setting_read(corner_params, &ini->items[i], object, error);
        if (!is_read) {
            error_prefix(error, "line %" PRId64 ": ", ini->items[i].number);
        }
    }
    is_read = is_read && params_from_json(corner_params, object, NULL, alignment, error) &&
              (alignment_is_sound(alignment) ||
               fail(error, ERROR_INVALID, "its corners cross, or lie in a line"));
    json_decref(object);
    return is_read;
}

bool alignment_load(const char *path, Alignment *alignment, Error *error) {
    if (access(path, F_OK) != 0) {
        return fail(error, ERROR_NOT_FOUND, "there is no %s", path);
    }
    Buffer text = {0};
    IniFile ini = {0};
    Alignment read;
    bool is_read = lines_load(path, &text, error);
    if (is_read && !(is_read = ini_read(&text, &ini, error) && read_corners(&ini, &read, error))) {
        error_prefix(error, "%s: ", path);
    }
    if (is_read) {
        *alignment = read;
    }
    ini_free(&ini);
    buffer_free(&text);
    return is_read;
}

bool alignment_save(const char *path, const Alignment *alignment, Error *error) {
    Draft draft;
    if (!draft_open(&draft, path, error)) {
        return false;
    }
    fputs("# Written by `knoll-floor align`: where each corner of the floor falls, in shares of\n"
          "# the picture's width and height from its top left.\n",
          draft.file);
    for (int i = 0; i < ALIGNMENT_CORNERS; i++) {
        fprintf(draft.file, "%s = %.6f, %.6f\n", corner_params[i].name, alignment->corners[i][0],
                alignment->corners[i][1]);
    }
    return draft_keep(&draft, error);
}
