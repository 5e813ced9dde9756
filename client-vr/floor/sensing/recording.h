// Forces as CSV: a header, then `time,tile,nw,ne,sw,se` in seconds and newtons. A tile keeps its
// force until its next row.
#pragma once

#include "client-vr/floor/sensing/layout.h"
#include "common/base/buffer.h"
#include "common/base/error.h"

typedef struct {
    double time;
    int line, tile;
    float corners[CORNER_COUNT];
} ForceRow;

typedef struct {
    ForceRow *rows; // in order of time; at least one
    size_t count;
    size_t played;
} Recording;

// Errors name the line. After one there is nothing to free. Parsing changes `text`.
bool recording_parse(Buffer *text, const Layout *layout, Recording *recording, Error *error);
bool recording_load(const char *path, const Layout *layout, Recording *recording, Error *error);
void recording_free(Recording *recording);

// The time of the last row.
double recording_end(const Recording *recording);

// Applies the rows up to and including `time` that have not been played yet.
void recording_play(Recording *recording, double time, Forces *forces);

typedef struct ForceRecorder ForceRecorder;

// Refuses to replace a file. The disk is written by a thread of its own.
ForceRecorder *force_recorder_open(const char *path, const Layout *layout, Error *error);

// Notes the tiles that have changed. It never waits for the disk.
void force_recorder_add(ForceRecorder *recorder, double time, const Forces *forces);

// Frees it, and says whether all was written.
bool force_recorder_close(ForceRecorder *recorder, Error *error);
