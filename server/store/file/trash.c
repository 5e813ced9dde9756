#include "server/store/file/trash.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/files/path.h"
#include "server/store/file/world_file.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TRASH "%s/.trash"

char *trash_path(const char *folder, const Trashed *world) {
    return text_format(TRASH "/%s.%" PRId64 WORLD_EXTENSION, folder, world->name, world->id);
}

// A relative link would lead nowhere from another folder, so it is first made absolute.
static bool anchor_if_link(const char *path, Error *error) {
    char first;
    char *real = readlink(path, &first, 1) == 1 && first != '/' ? realpath(path, NULL) : NULL;
    if (!real) {
        return true;
    }
    char *draft = world_file_draft_name(path);
    bool is_anchored =
        (symlink(real, draft) == 0 && rename(draft, path) == 0) ||
        fail(error, ERROR_STORAGE, "the world's link cannot be moved: %s", strerror(errno));
    unlink(draft);
    free(draft);
    free(real);
    return is_anchored;
}

bool trash_put(const char *folder, const char *path, Trashed *world, Error *error) {
    world->id = log_time();
    char *trash = text_format(TRASH, folder);
    char *target = trash_path(folder, world);
    bool is_put = mkdir(trash, 0777) == 0 || errno == EEXIST
                      ? anchor_if_link(path, error) && world_file_move(path, target, error)
                      : fail(error, ERROR_STORAGE, "the trash cannot be made: %s", strerror(errno));
    free(target);
    free(trash);
    return is_put;
}

static bool swap(const char *folder, const char *draft, const char *path, Error *error) {
    Trashed old;
    text_copy(old.name, sizeof old.name, basename(path));
    if (text_ends_with(old.name, WORLD_EXTENSION)) {
        old.name[strlen(old.name) - strlen(WORLD_EXTENSION)] = '\0';
    }
    if (!trash_put(folder, path, &old, error)) {
        error_prefix(error, "the old world cannot be put in the trash, so it stays: ");
        return false;
    }
    if (world_file_install(draft, path, false, error)) {
        return true;
    }
    char *trashed = trash_path(folder, &old);
    if (!world_file_move(trashed, path, &(Error){0})) {
        error_prefix(error, "the old world is in the trash, but the new one is not in place: ");
    }
    free(trashed);
    return false;
}

bool trash_replace(const char *draft, const char *path, bool *was_there, Error *error) {
    struct stat about;
    *was_there = stat(path, &about) == 0 && S_ISREG(about.st_mode);
    if (!*was_there) {
        return world_file_install(draft, path, true, error);
    }
    char *folder = path_folder(path);
    bool is_replaced = swap(folder, draft, path, error);
    free(folder);
    return is_replaced;
}

// It cuts up the file's name.
static bool read_file_name(char *file, Trashed *world) {
    if (!text_ends_with(file, WORLD_EXTENSION)) {
        return false;
    }
    file[strlen(file) - strlen(WORLD_EXTENSION)] = '\0';
    char *dot = strrchr(file, '.');
    if (!dot || !text_to_count(dot + 1, &world->id)) {
        return false;
    }
    *dot = '\0';
    text_copy(world->name, sizeof world->name, file);
    return true;
}

static int newest_first(const void *a, const void *b) {
    int64_t first = ((const Trashed *)a)->id;
    int64_t second = ((const Trashed *)b)->id;
    return (first < second) - (first > second);
}

Trashed *trash_list(const char *folder, int *count) {
    char *trash = text_format(TRASH, folder);
    DIR *listing = opendir(trash);
    free(trash);
    *count = 0;
    if (!listing) {
        return NULL;
    }
    Trashed *worlds = NULL;
    for (struct dirent *item = readdir(listing); item; item = readdir(listing)) {
        Trashed world;
        if (read_file_name(item->d_name, &world)) {
            worlds = memory_grow(worlds, *count, sizeof world);
            worlds[(*count)++] = world;
        }
    }
    closedir(listing);
    if (worlds) {
        qsort(worlds, *count, sizeof *worlds, newest_first);
    }
    return worlds;
}
