#include "client-vr/floor/sound/desk.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static_assert(ATOMIC_INT_LOCK_FREE == 2 && ATOMIC_LLONG_LOCK_FREE == 2, "the callback would lock");
static_assert(MATERIAL_NATURAL <= sizeof(uint64_t), "the weights are stored as one number");

static size_t size_for(int tile_count) {
    return sizeof(Desk) + (size_t)tile_count * sizeof(DeskTile);
}

static void *cannot_share(Error *error) {
    error_set(error, ERROR_UNAVAILABLE, "cannot share memory with the audio: %s", strerror(errno));
    return NULL;
}

static Desk *map(int descriptor, size_t size, int protection, Error *error) {
    void *memory = mmap(NULL, size, protection, MAP_SHARED | MAP_POPULATE, descriptor, 0);
    return memory == MAP_FAILED ? cannot_share(error) : memory;
}

Desk *desk_new(const SoundSettings *settings, int columns, int rows, int *descriptor,
               Error *error) {
    int memory = memfd_create("knoll-floor-sound", MFD_CLOEXEC);
    if (memory < 0) {
        return cannot_share(error);
    }
    size_t size = size_for(columns * rows);
    Desk *desk = ftruncate(memory, (off_t)size) == 0
                     ? map(memory, size, PROT_READ | PROT_WRITE, error)
                     : cannot_share(error);
    if (!desk) {
        close(memory);
        return NULL;
    }
    desk->settings = *settings;
    desk->columns = columns;
    desk->tile_count = columns * rows;
    *descriptor = memory;
    return desk;
}

const Desk *desk_join(int descriptor, Error *error) {
    struct stat status;
    return fstat(descriptor, &status) == 0
               ? map(descriptor, (size_t)status.st_size, PROT_READ, error)
               : cannot_share(error);
}

void desk_free(const Desk *desk) {
    munmap((void *)desk, size_for(desk->tile_count));
}

void desk_feed(Desk *desk, int tile, const float corners[4]) {
    for (int corner = 0; corner < 4; corner++) {
        atomic_store_explicit(&desk->tiles[tile].corners[corner], corners[corner],
                              memory_order_relaxed);
    }
    desk->tiles[tile].readings++;
}

void desk_set_ground(Desk *desk, int tile, const SoundGround *ground) {
    uint64_t weights = 0;
    memcpy(&weights, ground->weights, sizeof ground->weights);
    desk->tiles[tile].weights = weights;
    desk->tiles[tile].packing = ground->packing;
    desk->tiles[tile].water = ground->water;
}

void desk_buzz(Desk *desk, int tile) {
    desk->tiles[tile].buzzes++;
}

DeskMark desk_mark(const Desk *desk, int tile) {
    return (DeskMark){desk->tiles[tile].readings, desk->tiles[tile].buzzes};
}

void desk_pass_on(const Desk *desk, int tile, DeskMark *mark, Voice *voice) {
    const DeskTile *news = &desk->tiles[tile];
    DeskMark now = desk_mark(desk, tile);
    if (now.readings != mark->readings) {
        uint64_t weights = news->weights;
        memcpy(voice->ground.weights, &weights, sizeof voice->ground.weights);
        voice->ground.packing = news->packing;
        voice->ground.water = news->water;
        float corners[4] = {news->corners[0], news->corners[1], news->corners[2], news->corners[3]};
        voice_feed(voice, corners);
    }
    if (now.buzzes != mark->buzzes) {
        voice_buzz(voice);
    }
    *mark = now;
}
