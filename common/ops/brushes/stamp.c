#include "common/base/angle.h"
#include "common/ops/parts/brush.h"
#include "common/ops/parts/stamp_image.h"

typedef enum {
    MODE_ADD,
    MODE_MAX,
    MODE_MIN,
} Mode;

static const char *const mode_names[] = {
    [MODE_ADD] = "add", [MODE_MAX] = "max", [MODE_MIN] = "min", NULL};

typedef struct {
    Brush brush;
    char image[PARAM_TEXT_SIZE];
    double amount;
    double angle;
    int mode;
    double height;
    // Once fetched.
    Buffer bytes;
    const StampImage *picture;
} Stamp;

static const Param params[] = {
    BRUSH_PARAMS,
    {PARAM(Stamp, image, PARAM_TEXT), .required = true,
     .help = "An uploaded image's hash; `knoll apply` takes a file's path too"},
    {PARAM(Stamp, amount, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .required = true, .help = "Height of the image's white above its black; negative digs"},
    {PARAM(Stamp, angle, PARAM_NUMBER), .unit = "degrees", .min = -360, .max = 360,
     .help = "Turns the image clockwise"},
    {PARAM(Stamp, mode, PARAM_CHOICE), .choices = mode_names, .fallback = MODE_ADD,
     .help = "Adds the image to the ground, or keeps the higher or the lower of the two"},
    {PARAM(Stamp, height, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .help = "Height of the image's black, for max and min"},
    {0},
};

static bool check(const void *args, const Grid *grid, Error *error) {
    const Stamp *stamp = args;
    if (!stamp_is_hash(stamp->image)) {
        return fail(error, ERROR_INVALID,
                    "'image' must be the %d hex digits that uploading the image answered with",
                    STAMP_HASH_LENGTH);
    }
    return brush_check(args, grid, error);
}

static void release(void *args) {
    Stamp *stamp = args;
    buffer_free(&stamp->bytes);
    stamp->picture = NULL;
}

static bool fetch(void *args, Library *library, Error *error) {
    Stamp *stamp = args;
    release(stamp);
    if (library->attachment(library, stamp->image, &stamp->bytes, error)) {
        stamp->picture = stamp_image_in(&stamp->bytes, error);
    }
    return stamp->picture != NULL;
}

// Bilinear, from 0 to 1. Beyond an edge it is as at the edge.
static double shade_at(const StampImage *image, double column, double row) {
    column = clamp(column, 0, image->width - 1);
    row = clamp(row, 0, image->height - 1);
    int left = int_min((int)column, image->width - 2);
    int top = int_min((int)row, image->height - 2);
    const uint16_t *above = image->levels + top * image->width + left;
    const uint16_t *below = above + image->width;
    double north = above[0] + (column - left) * (above[1] - above[0]);
    double south = below[0] + (column - left) * (below[1] - below[0]);
    return (north + (row - top) * (south - north)) / STAMP_WHITE;
}

typedef struct {
    const Dab *dab;
    const StampImage *image;
    Mode mode;
    double cosine, sine;   // of the angle, in pixels a metre
    double amount, height; // steps
} Pressing;

static double change_for(const Pressing *pressing, double shade, int32_t ground) {
    double relief = shade * pressing->amount;
    if (pressing->mode == MODE_ADD) {
        return relief;
    }
    double gap = pressing->height + relief - ground;
    return (pressing->mode == MODE_MAX) == (gap > 0) ? gap : 0;
}

static void stamp_run(const void *context, const BrushRun *run) {
    Pressing pressing = *(const Pressing *)context;
    const Dab *dab = pressing.dab;
    double middle_column = (pressing.image->width - 1) / 2.0;
    double middle_row = (pressing.image->height - 1) / 2.0;
    double south = run->y * dab->grid->cell_y - dab->centre.y;
    for (int i = 0; i < run->count; i++) {
        double east = (run->x + i) * dab->grid->cell_x - dab->centre.x;
        double shade =
            shade_at(pressing.image, middle_column + east * pressing.cosine + south * pressing.sine,
                     middle_row + south * pressing.cosine - east * pressing.sine);
        double change = change_for(&pressing, shade, run->heights[i]);
        run->heights[i] = height_moved(run->heights[i], run->weights[i] * change);
    }
}

// The image's shorter side spans the brush, so that it fills the circle without being stretched.
static bool stamp_dab(const void *args, const Dab *dab, Terrain *terrain, Error *error) {
    const Stamp *stamp = args;
    const StampImage *image = stamp->picture;
    double pixels_per_metre = (int_min(image->width, image->height) - 1) / (2 * stamp->brush.outer);
    Pressing pressing = {
        .dab = dab,
        .image = image,
        .mode = (Mode)stamp->mode,
        .cosine = cosine_of_degrees(stamp->angle) * pixels_per_metre,
        .sine = sine_of_degrees(stamp->angle) * pixels_per_metre,
        .amount = stamp->amount * grid_steps_per_metre(dab->grid),
        .height = stamp->height * grid_steps_per_metre(dab->grid),
    };
    return brush_dab(dab, terrain, stamp_run, &pressing, error);
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    return brush_each_dab(args, terrain, stamp_dab, args, progress, error);
}

const OpType op_stamp = {
    .name = "stamp",
    .version = 1,
    .summary = "Presses an image into the ground",
    .params = params,
    .args_size = sizeof(Stamp),
    .check = check,
    .footprint = brush_footprint,
    .kernel = kernel,
    .fetch = fetch,
    .release = release,
};
