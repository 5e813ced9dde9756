#include "server/store/file/release.h"

#include "common/base/text.h"
#include "server/store/file/world_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// A new string: the folder for what is released from `path`, followed by `file`.
static char *released_path(const char *path, const char *file) {
    return text_format("%.*s" RELEASED_FOLDER "/%s", (int)(file_name_of(path) - path), path, file);
}

bool check_not_released(const char *path, Error *error) {
    char *released = released_path(path, file_name_of(path));
    bool is_released = access(path, F_OK) != 0 && access(released, F_OK) == 0;
    free(released);
    return !is_released ||
           fail(error, ERROR_UNAVAILABLE,
                "the world is being moved to another server, and its name is held until its file "
                "leaves the folder " RELEASED_FOLDER);
}

static bool make_room(const char *path, const char *target, Error *error) {
    char *folder = released_path(path, "");
    bool is_made = mkdir(folder, 0777) == 0 || errno == EEXIST ||
                   fail(error, ERROR_STORAGE, "%s cannot be made: %s", folder, strerror(errno));
    free(folder);
    return is_made && (access(target, F_OK) != 0 ||
                       fail(error, ERROR_EXISTS,
                            "%s is left from an earlier move; remove it if that is done", target));
}

bool release_world(const char *path, Error *error) {
    char *target = released_path(path, file_name_of(path));
    bool is_released = check_not_released(path, error) && make_room(path, target, error) &&
                       world_file_move(path, target, error);
    free(target);
    return is_released;
}
