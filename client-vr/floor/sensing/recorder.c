#include "client-vr/floor/sensing/recording.h"

#include "client-vr/world/worker.h"
#include "common/base/memory.h"
#include "common/base/print.h"
#include "common/base/text.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define BATCH_SECONDS 0.5 // the most that a killed program loses
#define LEAST_CHANGE 0.005F

enum {
    MOST_BACKLOG = 64 << 20 // bytes
};

typedef struct {
    FILE *file;
    Buffer text;
    int failure; // an errno
} Batch;

struct ForceRecorder {
    char *path;
    int tile_count;
    Forces written;
    double time, batch_time; // of the latest forces, and of the last batch
    Buffer waiting;
    bool overflowed;
    Worker *worker;
    Batch batch;
};

static void write_batch(void *job, Progress *progress) {
    (void)progress;
    Batch *batch = job;
    if (!batch->failure && batch->text.size > 0 &&
        (fwrite(batch->text.bytes, batch->text.size, 1, batch->file) != 1 || fflush(batch->file))) {
        batch->failure = errno;
    }
    batch->text.size = 0;
}

ForceRecorder *force_recorder_open(const char *path, const Layout *layout, Error *error) {
    Worker *worker = worker_new(write_batch, error);
    if (!worker) {
        return NULL;
    }
    FILE *file = fopen(path, "wxe");
    if (!file) {
        error_set(error, errno == EEXIST ? ERROR_EXISTS : ERROR_STORAGE, "cannot record to %s: %s",
                  path,
                  errno == EEXIST ? "it exists already; choose another name" : strerror(errno));
        worker_free(worker);
        return NULL;
    }
    ForceRecorder *recorder = memory_new(1, sizeof *recorder);
    recorder->path = text_format("%s", path);
    recorder->tile_count = layout_tile_count(layout);
    recorder->worker = worker;
    recorder->batch.file = file;
    buffer_print(&recorder->waiting, "time,tile,nw,ne,sw,se\n");
    return recorder;
}

static void print_row(ForceRecorder *recorder, int tile) {
    const float *corners = recorder->written.corners[tile];
    buffer_print(&recorder->waiting, "%.4f,%d,%.2f,%.2f,%.2f,%.2f\n", recorder->time, tile,
                 corners[0], corners[1], corners[2], corners[3]);
}

static bool has_changed(const float *before, const float *now) {
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        if (fabsf(now[corner] - before[corner]) >= LEAST_CHANGE) {
            return true;
        }
    }
    return false;
}

static void swap_texts(ForceRecorder *recorder) {
    Buffer emptied = recorder->batch.text;
    recorder->batch.text = recorder->waiting;
    recorder->waiting = emptied;
}

void force_recorder_add(ForceRecorder *recorder, double time, const Forces *forces) {
    recorder->overflowed |= recorder->waiting.size > MOST_BACKLOG;
    if (recorder->overflowed) {
        return;
    }
    recorder->time = time;
    for (int tile = 0; tile < recorder->tile_count; tile++) {
        if (has_changed(recorder->written.corners[tile], forces->corners[tile])) {
            memcpy(recorder->written.corners[tile], forces->corners[tile], sizeof *forces->corners);
            print_row(recorder, tile);
        }
    }
    worker_finish(recorder->worker);
    if (time - recorder->batch_time >= BATCH_SECONDS && !worker_is_busy(recorder->worker)) {
        recorder->batch_time = time;
        swap_texts(recorder);
        worker_start(recorder->worker, &recorder->batch);
    }
}

bool force_recorder_close(ForceRecorder *recorder, Error *error) {
    worker_free(recorder->worker);
    Batch *batch = &recorder->batch;
    write_batch(batch, NULL); // in case the worker had not begun it
    print_row(recorder, 0);   // marks the end
    swap_texts(recorder);
    write_batch(batch, NULL);
    if (fclose(batch->file) != 0 && !batch->failure) {
        batch->failure = errno;
    }
    bool is_whole = !batch->failure && !recorder->overflowed;
    if (!is_whole) {
        error_set(error, ERROR_STORAGE, "the recording %s is cut short: %s", recorder->path,
                  batch->failure ? strerror(batch->failure) : "the disk could not keep up");
    }
    buffer_free(&batch->text);
    buffer_free(&recorder->waiting);
    free(recorder->path);
    free(recorder);
    return is_whole;
}
