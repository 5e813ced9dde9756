// Races against the scripts in peers/, which make triangles as we do.
#pragma once

#include "tests/bench/bench.h"

typedef struct {
    double milliseconds;
    int triangles;
} Meshed;

static inline Meshed quicker(Meshed one, Meshed other) {
    return one.milliseconds < other.milliseconds ? one : other;
}

// `words` are the script's name and its arguments. It prints the two figures.
static inline Meshed run_peer(CellText words) {
    FILE *output = popen(cell("node --import tsx bench/peers/%s", words.text).text, "r");
    Meshed meshed = {0};
    bool has_run = output && fscanf(output, "%lf %d", &meshed.milliseconds, &meshed.triangles) == 2;
    require((has_run && pclose(output) == 0) ||
            fail(&error, ERROR_INTERNAL, "%s failed", words.text));
    return meshed;
}
