#include "client-vr/floor/sensing/recording.h"

#include "client-vr/floor/sensing/sheet.h"
#include "common/base/memory.h"
#include "common/base/numeric.h"

#define LONGEST_SECONDS (7 * 86400.0)

enum {
    COLUMN_TIME,
    COLUMN_TILE,
    COLUMN_CORNERS
};

static const char *const columns[] = {"time", "tile", "nw", "ne", "sw", "se", NULL};

// Other programs' sensors may read a little below zero, which is no force.
static bool read_row(const Sheet *sheet, const Layout *layout, ForceRow *row, Error *error) {
    if (!sheet_number(sheet, COLUMN_TIME, 0, LONGEST_SECONDS, &row->time, error) ||
        !sheet_index(sheet, COLUMN_TILE, layout_tile_count(layout), &row->tile, error)) {
        return false;
    }
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        double force;
        if (!sheet_number(sheet, COLUMN_CORNERS + corner, -CORNER_MOST_FORCE, CORNER_MOST_FORCE,
                          &force, error)) {
            return false;
        }
        row->corners[corner] = (float)clamp(force, 0, CORNER_MOST_FORCE);
    }
    return true;
}

// Rows of the same time keep their order.
static int compare_times(const void *first, const void *second) {
    const ForceRow *a = first, *b = second;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return (a->line > b->line) - (a->line < b->line);
}

static bool read_rows(Sheet *sheet, const Layout *layout, Recording *recording, Error *error) {
    while (sheet_next(sheet)) {
        recording->rows = memory_grow(recording->rows, recording->count, sizeof *recording->rows);
        ForceRow *row = &recording->rows[recording->count++];
        row->line = (int)sheet->lines.number;
        if (!read_row(sheet, layout, row, error)) {
            return false;
        }
    }
    return recording->count > 0 || fail(error, ERROR_INVALID, "it has no rows under its header");
}

bool recording_parse(Buffer *text, const Layout *layout, Recording *recording, Error *error) {
    *recording = (Recording){0};
    Sheet sheet;
    if (!sheet_open(&sheet, text, columns, error) || !read_rows(&sheet, layout, recording, error)) {
        recording_free(recording);
        return false;
    }
    qsort(recording->rows, recording->count, sizeof *recording->rows, compare_times);
    return true;
}

bool recording_load(const char *path, const Layout *layout, Recording *recording, Error *error) {
    *recording = (Recording){0};
    Buffer text = {0};
    bool loaded = lines_load(path, &text, error);
    if (loaded && !recording_parse(&text, layout, recording, error)) {
        error_prefix(error, "%s: ", path);
        loaded = false;
    }
    buffer_free(&text);
    return loaded;
}

void recording_free(Recording *recording) {
    free(recording->rows);
    *recording = (Recording){0};
}

double recording_end(const Recording *recording) {
    return recording->rows[recording->count - 1].time;
}

void recording_play(Recording *recording, double time, Forces *forces) {
    for (; recording->played < recording->count; recording->played++) {
        const ForceRow *row = &recording->rows[recording->played];
        if (row->time > time) {
            return;
        }
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            forces->corners[row->tile][corner] = row->corners[corner];
        }
    }
}
