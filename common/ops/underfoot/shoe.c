#include "common/ops/underfoot/shoe.h"

#include "common/base/angle.h"
#include "common/ops/underfoot/sole.h"

// In the sole's lengths.
#define BLUR 0.022
#define MOUND 0.15
#define LONGEST_THROW 0.4f // how much wider the mound is ahead of the fastest foot

// Metres a second at which haste is a half.
#define BRISK 1.0

Shoe shoe_of(const Footstep *step, Point centre, const Grid *grid) {
    static const float hands[] = {[SIDE_EITHER] = 0, [SIDE_LEFT] = -1, [SIDE_RIGHT] = 1};
    double length = step->length * step->scale;
    double cell = fmin(grid_larger_cell(grid) / length, 0.25);
    double sine = sine_of_degrees(step->heading);
    double cosine = cosine_of_degrees(step->heading);
    double east = step->velocity[0];
    double south = step->velocity[1];
    double speed = sqrt(east * east + south * south) + 1e-9;
    return (Shoe){
        .grid = grid,
        .centre = centre,
        .length = length,
        .sine = sine,
        .cosine = cosine,
        .hand = hands[step->side],
        .blur = (float)fmax(BLUR, cell),
        .mound = (float)fmax(MOUND, 3 * cell),
        .course = {(float)((east * sine - south * cosine) / speed),
                   (float)((east * cosine + south * sine) / speed)},
        .haste = (float)(speed / (speed + BRISK)),
    };
}

// How far the mound may reach from the centre toward a unit vector, in metres.
static double reach_toward(const Shoe *shoe, double east, double south) {
    double along = east * shoe->sine - south * shoe->cosine;
    double across = east * shoe->cosine + south * shoe->sine;
    // The most that cos² of the angle from the course, times cos of that from this vector, can be.
    double ahead = along * shoe->course[0] + across * shoe->course[1];
    double throw = LONGEST_THROW * shoe->haste * clamp(0.45 + 0.75 * ahead, 0, 1);
    double rim = shoe->mound + throw;
    return shoe->length * ((0.5 - SOLE_HALF_WIDTH + 0.06) * fabs(along) + SOLE_HALF_WIDTH + rim);
}

Rect shoe_area(const Shoe *shoe) {
    Point centre = shoe->centre;
    Rect area = grid_samples_within(
        shoe->grid, centre.x - reach_toward(shoe, -1, 0), centre.y - reach_toward(shoe, 0, -1),
        centre.x + reach_toward(shoe, 1, 0), centre.y + reach_toward(shoe, 0, 1));
    // Rows of whole vectors leave no samples to be done one by one.
    area.x1 += -rect_width(area) & 7;
    return rect_intersection(area, grid_area(shoe->grid));
}

// Steep beside the sole, with a long foot; and both wider and higher ahead of a moving shoe.
static INLINED float heap_at(const Shoe *shoe, SolePoint point) {
    float ahead = point.along * shoe->course[0] + point.across * shoe->course[1];
    float forward = up_to(1, ahead);
    float width = shoe->mound + LONGEST_THROW * shoe->haste * forward * forward;
    float out = up_to(1, point.outside / width);
    float profile = 6.75f * out * (1 - out) * (1 - out);
    return profile * (1 - 0.4f * shoe->haste * (1 - ahead));
}

// A row of samples, in the sole's frame.
typedef struct {
    float along, across;           // of the first
    float step_along, step_across; // to the next
    int first, count;              // in the imprint
} Row;

VECTORISED static void imprint_row(Shoe shoe, Row row, Imprint imprint) {
    float per_blur = 1 / shoe.blur;
    INDEPENDENT
    for (int i = 0; i < row.count; i++) {
        SolePoint point = sole_at(row.along + (float)i * row.step_along,
                                  row.across + (float)i * row.step_across, shoe.hand);
        imprint.contact[row.first + i] = ease(0.5f, -1, point.outside * per_blur);
        imprint.depth[row.first + i] = point.depth;
        imprint.groove[row.first + i] = point.groove;
        imprint.heap[row.first + i] = (int32_t)(heap_at(&shoe, point) * MOST_HEAP);
    }
}

Imprint shoe_imprint(const Shoe *shoe, Rect area, void *room) {
    int count = (int)rect_area(area);
    float *maps = room;
    Imprint imprint = {.contact = maps,
                       .depth = maps + count,
                       .groove = maps + 2 * count,
                       .heap = (void *)(maps + 3 * count)};
    double east = (area.x0 * shoe->grid->cell_x - shoe->centre.x) / shoe->length;
    double cell = shoe->grid->cell_x / shoe->length;
    for (int y = area.y0; y < area.y1; y++) {
        double south = (y * shoe->grid->cell_y - shoe->centre.y) / shoe->length;
        Row row = {.along = (float)(east * shoe->sine - south * shoe->cosine),
                   .across = (float)(east * shoe->cosine + south * shoe->sine),
                   .step_along = (float)(cell * shoe->sine),
                   .step_across = (float)(cell * shoe->cosine),
                   .first = (int)rect_index(area, area.x0, y),
                   .count = rect_width(area)};
        imprint_row(*shoe, row, imprint);
    }
    return imprint;
}
