#include "common/route/field.h"

#include "common/base/memory.h"

Field field_new(Rect samples, int longest_side) {
    Field field = {.area = samples};
    while (longest_side > 0 &&
           int_max(rect_width(field.area), rect_height(field.area)) > longest_side) {
        field.area = samples_around_at_level(samples, ++field.level);
    }
    int64_t count = rect_area(field.area);
    field.values = memory_resize(NULL, count, sizeof *field.values);
    for (int64_t i = 0; i < count; i++) {
        field.values[i] = NAN;
    }
    return field;
}
