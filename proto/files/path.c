#include "proto/files/path.h"

#include "common/base/text.h"

#include <string.h>
#include <sys/stat.h>

char *path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return text_format(".");
    }
    return text_format("%.*s", slash == path ? 1 : (int)(slash - path), path);
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(basename(path), '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

bool path_is_same_file(const char *path, const char *other) {
    struct stat first;
    struct stat second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
