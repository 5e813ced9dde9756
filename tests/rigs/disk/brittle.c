#include "tests/rigs/disk/brittle.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/numeric.h"
#include "common/base/text.h"

#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

enum {
    SECTOR = 512
};

// With no bytes, it cuts the file off at `offset`.
typedef struct {
    size_t offset;
    Buffer bytes;
} Change;

typedef struct {
    char *path;
    Buffer synced;
    Change *unsynced;
    int unsynced_count;
} Tracked;

static const char *const suffixes[] = {"", "-wal"};

// Global, as a VFS is.
static struct {
    sqlite3_vfs *real, vfs;
    sqlite3_io_methods methods[2]; // a database's, and a log's, which take no locks
    Tracked files[COUNT_OF(suffixes)];
    DiskWatcher *watcher;
    void *context;
} disk;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

// It lies behind the real VFS's own file.
typedef struct {
    const sqlite3_io_methods *real;
    Tracked *tracked; // NULL for any other file
} Tag;

static Tag *tag_of(sqlite3_file *file) {
    return (Tag *)((char *)file + disk.real->szOsFile);
}

void brittle_lock(void) {
    pthread_mutex_lock(&mutex);
}

void brittle_unlock(void) {
    pthread_mutex_unlock(&mutex);
}

static void lengthen(Buffer *content, size_t size) {
    if (size > content->size) {
        buffer_reserve(content, size - content->size);
        memset(content->bytes + content->size, 0, size - content->size);
        content->size = size;
    }
}

// Each sector of it reaches the disk with this chance.
static void apply(Buffer *content, const Change *change, double chance, uint64_t *seed) {
    size_t end = change->offset + change->bytes.size;
    lengthen(content, end);
    if (change->bytes.size == 0) {
        content->size = end;
    }
    for (size_t from = change->offset, to; from < end; from = to) {
        to = (from / SECTOR + 1) * SECTOR;
        to = to < end ? to : end;
        if (random_fraction(seed) < chance) {
            memcpy(content->bytes + from, change->bytes.bytes + (from - change->offset), to - from);
        }
    }
}

static void note_change(Tracked *tracked, size_t offset, const void *bytes, size_t size) {
    Change change = {.offset = offset};
    if (size > 0) {
        buffer_append(&change.bytes, bytes, size);
    }
    tracked->unsynced = memory_grow(tracked->unsynced, tracked->unsynced_count, sizeof change);
    tracked->unsynced[tracked->unsynced_count++] = change;
}

static void note_sync(Tracked *tracked) {
    for (int i = 0; i < tracked->unsynced_count; i++) {
        apply(&tracked->synced, &tracked->unsynced[i], 1, &(uint64_t){0});
        buffer_free(&tracked->unsynced[i].bytes);
    }
    free(tracked->unsynced);
    tracked->unsynced = NULL;
    tracked->unsynced_count = 0;
}

// Asks the watcher, and notes the call unless it is to fail.
static int pass(Tracked *tracked, DiskCall call, size_t offset, const void *bytes, size_t size) {
    if (!tracked) {
        return SQLITE_OK;
    }
    brittle_lock();
    int status = disk.watcher(disk.context, call, tracked != disk.files);
    if (status == SQLITE_OK && call == DISK_WRITE) {
        note_change(tracked, offset, bytes, size);
    } else if (status == SQLITE_OK && call == DISK_SYNC) {
        note_sync(tracked);
    }
    brittle_unlock();
    return status;
}

static int on_read(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset) {
    int status = pass(tag_of(file)->tracked, DISK_READ, 0, NULL, 0);
    return status ? status : tag_of(file)->real->xRead(file, bytes, size, offset);
}

static int on_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset) {
    int status = pass(tag_of(file)->tracked, DISK_WRITE, offset, bytes, size);
    return status ? status : tag_of(file)->real->xWrite(file, bytes, size, offset);
}

static int on_truncate(sqlite3_file *file, sqlite3_int64 size) {
    int status = pass(tag_of(file)->tracked, DISK_WRITE, size, NULL, 0);
    return status ? status : tag_of(file)->real->xTruncate(file, size);
}

static int on_sync(sqlite3_file *file, int flags) {
    (void)flags;
    return pass(tag_of(file)->tracked, DISK_SYNC, 0, NULL, 0);
}

static Tracked *tracked_at(const char *path) {
    for (int i = 0; path && i < COUNT_OF(disk.files); i++) {
        if (strcmp(path, disk.files[i].path) == 0) {
            return &disk.files[i];
        }
    }
    return NULL;
}

static const sqlite3_io_methods *methods_over(const sqlite3_io_methods *real, int kind) {
    static pthread_mutex_t making = PTHREAD_MUTEX_INITIALIZER;
    sqlite3_io_methods *methods = &disk.methods[kind];
    pthread_mutex_lock(&making);
    if (!methods->xRead) {
        *methods = *real;
        methods->xRead = on_read;
        methods->xWrite = on_write;
        methods->xTruncate = on_truncate;
        methods->xSync = on_sync;
    }
    pthread_mutex_unlock(&making);
    return methods;
}

static int on_open(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags, int *given) {
    (void)vfs;
    int status = disk.real->xOpen(disk.real, path, file, flags, given);
    if (status == SQLITE_OK) {
        *tag_of(file) = (Tag){.real = file->pMethods, .tracked = tracked_at(path)};
        file->pMethods = methods_over(file->pMethods, !(flags & SQLITE_OPEN_MAIN_DB));
    }
    return status;
}

// An empty log is as good as none. Until the next is synced, the old one may come back.
static int on_delete(sqlite3_vfs *vfs, const char *path, int syncs_folder) {
    (void)vfs;
    int status = pass(tracked_at(path), DISK_WRITE, 0, NULL, 0);
    return status ? status : disk.real->xDelete(disk.real, path, syncs_folder);
}

static Buffer read_whole(const char *path) {
    Buffer content = {0};
    FILE *file = fopen(path, "rb");
    char piece[4096];
    for (size_t size; file && (size = fread(piece, 1, sizeof piece, file)) > 0;) {
        buffer_append(&content, piece, size);
    }
    if (!file || fclose(file) != 0) {
        abort();
    }
    return content;
}

void brittle_start(const char *path, DiskWatcher *watcher, void *context) {
    char *real_path = realpath(path, NULL);
    for (int i = 0; i < COUNT_OF(suffixes); i++) {
        disk.files[i] = (Tracked){.path = text_format("%s%s", real_path, suffixes[i])};
    }
    free(real_path);
    disk.files[0].synced = read_whole(path);
    disk.watcher = watcher;
    disk.context = context;
    disk.real = sqlite3_vfs_find(NULL);
    disk.vfs = *disk.real;
    disk.vfs.zName = "brittle";
    disk.vfs.szOsFile += sizeof(Tag);
    disk.vfs.xOpen = on_open;
    disk.vfs.xDelete = on_delete;
    sqlite3_vfs_register(&disk.vfs, true);
}

void brittle_stop(void) {
    sqlite3_vfs_unregister(&disk.vfs);
    sqlite3_vfs_register(disk.real, true);
    for (int i = 0; i < COUNT_OF(disk.files); i++) {
        note_sync(&disk.files[i]);
        buffer_free(&disk.files[i].synced);
        free(disk.files[i].path);
    }
}

static Buffer remains_of(const Tracked *tracked, Fate fate, uint64_t *seed) {
    Buffer content = {0};
    buffer_reserve(&content, tracked->synced.size + 1);
    if (tracked->synced.size > 0) {
        buffer_append(&content, tracked->synced.bytes, tracked->synced.size);
    }
    // From a disk that had kept up with nearly all, to one that had hardly begun.
    double kept = fate == UNSYNCED_TORN ? random_fraction(seed) : fate == UNSYNCED_KEPT;
    for (int i = 0; i < tracked->unsynced_count; i++) {
        if (random_fraction(seed) < kept) {
            apply(&content, &tracked->unsynced[i], 1, seed);
        } else if (fate == UNSYNCED_TORN && random_fraction(seed) < 0.5) {
            apply(&content, &tracked->unsynced[i], 0.5, seed);
        }
    }
    return content;
}

void brittle_save_remains(const char *path, Fate fate, uint64_t *seed) {
    for (int i = 0; i < COUNT_OF(suffixes); i++) {
        Buffer content = remains_of(&disk.files[i], fate, seed);
        char *name = text_format("%s%s", path, suffixes[i]);
        FILE *file = fopen(name, "wbx");
        if (!file || fwrite(content.bytes, 1, content.size, file) != content.size ||
            fclose(file) != 0) {
            abort();
        }
        free(name);
        buffer_free(&content);
    }
}
