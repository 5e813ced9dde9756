#include "common/layout/works.h"

#include "common/base/memory.h"
#include "common/layout/plane.h"
#include "common/layout/survey.h"
#include "common/ops/parts/brush.h"

// How far a levelled plot, and paint, take to blend into the ground. Metres.
#define PLOT_BANK 8.0
#define PAINT_FADE 2.5

void works_apply(Site *site, const OpType *type, void *args) {
    Op op = {.type = type, .args = args};
    Error error;
    if (site_is_sound(site) &&
        !(op_check(&op, site->grid, &error) && site_apply(site, &op, &error))) {
        site_fail(site, &error);
    }
}

static void *field_of(const Op *op, const char *name) {
    return param_field(params_find(op->type->params, name), op->args);
}

static Op brush_of(const char *name, const Point *dabs, int count, double inner, double fade) {
    Op op = op_new(op_type_find(name, OP_NEWEST));
    *(Brush *)op.args = (Brush){.at = {memory_copy(dabs, count * sizeof *dabs), count},
                                .inner = to_hundredths(inner),
                                .outer = to_hundredths(inner + fade)};
    Point *at = ((Brush *)op.args)->at.items;
    for (int i = 0; i < count; i++) {
        at[i] = (Point){to_hundredths(at[i].x), to_hundredths(at[i].y), 1};
    }
    return op;
}

void works_level(Site *site, Point at, double radius) {
    Op op = brush_of("level", &at, 1, radius, PLOT_BANK);
    *(double *)field_of(&op, "height") = to_hundredths(survey_ground(site, at.x, at.y).height);
    works_apply(site, op.type, op.args);
    op_free(&op);
}

void works_paint(Site *site, Points dabs, double radius, Material material, double strength) {
    // Few enough for one step on the finest grid that a field would be laid on.
    const int most = 256;
    for (int first = 0; first < dabs.count; first += most) {
        Op op = brush_of("paint", dabs.items + first, int_min(most, dabs.count - first), radius,
                         PAINT_FADE);
        *(int *)field_of(&op, "material") = material;
        *(double *)field_of(&op, "strength") = strength;
        works_apply(site, op.type, op.args);
        op_free(&op);
    }
}
