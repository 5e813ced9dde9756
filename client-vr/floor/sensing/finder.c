#include "client-vr/floor/sensing/finder.h"

#include "client-vr/world/worker.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <math.h>
#include <string.h>

#define SEARCH_SECONDS 0.5
#define STRANGER_SECONDS 60.0

typedef struct {
    Serial items[SERIAL_MOST];
    int count;
} Serials;

// All of it is the worker's while that is busy.
typedef struct {
    char *devices;
    Serials to_close, opened;
    SerialList held, strangers; // neither are opened
    SerialList failing;         // each is told of once
    Error problems[SERIAL_MOST];
    int problem_count;
} Search;

struct Finder {
    Listener listener;
    Worker *worker;
    Search search;
    bool has_searched;
    double searched, estranged; // seconds
    Serials given_back;
    SerialList new_strangers;
};

static void list_keep(SerialList *list, bool (*keeps)(const void *, const char *),
                      const void *with) {
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        if (keeps(with, list->paths[i])) {
            memmove(list->paths[count++], list->paths[i], SERIAL_PATH_SIZE);
        }
    }
    list->count = count;
}

static bool is_listed(const void *list, const char *path) {
    return serial_list_has(list, path);
}

static bool is_not(const void *other, const char *path) {
    return strcmp(other, path) != 0;
}

static void close_all(Serials *serials) {
    while (serials->count > 0) {
        serial_close(&serials->items[--serials->count]);
    }
}

static void try_device(Search *search, const char *path) {
    Error *problem = &search->problems[search->problem_count];
    if (serial_open(&search->opened.items[search->opened.count], path, problem)) {
        search->opened.count++;
        serial_list_add(&search->held, path);
        list_keep(&search->failing, is_not, path);
    } else if (!serial_list_has(&search->failing, path)) {
        serial_list_add(&search->failing, path);
        search->problem_count++;
    }
}

static void run_search(void *job, Progress *progress) {
    (void)progress;
    Search *search = job;
    for (int i = 0; i < search->to_close.count; i++) {
        list_keep(&search->held, is_not, search->to_close.items[i].path);
    }
    close_all(&search->to_close);
    SerialList present;
    serial_list(search->devices, &present);
    list_keep(&search->strangers, is_listed, &present);
    list_keep(&search->failing, is_listed, &present);
    for (int i = 0; i < present.count && search->held.count < SERIAL_MOST; i++) {
        const char *path = present.paths[i];
        if (!serial_list_has(&search->held, path) && !serial_list_has(&search->strangers, path)) {
            try_device(search, path);
        }
    }
}

Finder *finder_new(const char *devices, Listener listener, Error *error) {
    Worker *worker = worker_new(run_search, error);
    if (!worker) {
        return NULL;
    }
    Finder *finder = memory_new(1, sizeof *finder);
    finder->listener = listener;
    finder->worker = worker;
    finder->search.devices = text_format("%s", devices);
    finder->searched = -INFINITY;
    return finder;
}

void finder_free(Finder *finder) {
    worker_free(finder->worker);
    close_all(&finder->search.to_close);
    close_all(&finder->search.opened);
    close_all(&finder->given_back);
    free(finder->search.devices);
    free(finder);
}

static void start_search(Finder *finder, double time) {
    Search *search = &finder->search;
    search->to_close = finder->given_back;
    finder->given_back.count = 0;
    if (time - finder->estranged > STRANGER_SECONDS) {
        search->strangers.count = 0;
    }
    while (finder->new_strangers.count > 0) {
        serial_list_add(&search->strangers,
                        finder->new_strangers.paths[--finder->new_strangers.count]);
    }
    finder->searched = time;
    worker_start(finder->worker, search);
}

bool finder_take(Finder *finder, double time, Serial *serial) {
    finder->has_searched |= worker_finish(finder->worker);
    if (worker_is_busy(finder->worker)) {
        return false;
    }
    Search *search = &finder->search;
    for (int i = 0; i < search->problem_count; i++) {
        listener_tell(&finder->listener, "%s", search->problems[i].message);
    }
    search->problem_count = 0;
    if (search->opened.count > 0) {
        *serial = search->opened.items[--search->opened.count];
        return true;
    }
    if (time - finder->searched >= SEARCH_SECONDS) {
        start_search(finder, time);
    }
    return false;
}

bool finder_has_searched(const Finder *finder) {
    return finder->has_searched;
}

void finder_give_back(Finder *finder, const Serial *serial, bool is_stranger, double time) {
    finder->given_back.items[finder->given_back.count++] = *serial;
    if (is_stranger) {
        serial_list_add(&finder->new_strangers, serial->path);
        finder->estranged = time;
    }
}
