// Any bytes as a calibration file. One that is accepted has rising curves, and is saved as it is.
#include "client-vr/floor/sensing/calibration.h"
#include "tests/fuzz/support/fuzz.h"

#include <math.h>

static Calibration first, again;

static void check_saving(const Layout *layout) {
    Buffer text = {0};
    Error error;
    calibration_print(&first, &text);
    bool is_good = calibration_parse(&text, layout, &again, &error);
    assert(is_good);
    for (int sensor = 0; sensor < layout_tile_count(layout) * CORNER_COUNT; sensor++) {
        const Curve *curve = &first.curves[sensor / CORNER_COUNT][sensor % CORNER_COUNT];
        const Curve *saved = &again.curves[sensor / CORNER_COUNT][sensor % CORNER_COUNT];
        assert(curve_newtons(curve, 300) == curve_newtons(saved, 300));
        assert(curve_newtons(curve, 0) < curve_newtons(curve, 1023));
        assert(isfinite(curve_newtons(curve, 1023)));
    }
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = {0};
    buffer_append(&text, data, size);
    Layout layout = {.columns = 2, .rows = 1};
    Error error = {0};
    if (calibration_parse(&text, &layout, &first, &error)) {
        curve_tare(&first.curves[1][0], (double)(size % 1024));
        check_saving(&layout);
    } else {
        assert(error.message[0]);
    }
    buffer_free(&text);
    return 0;
}
