#include "proto/files/draft.h"

#include "common/base/text.h"
#include "proto/files/path.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const char *path, Error *error) {
    return fail(error, ERROR_STORAGE, "cannot write %s: %s", path, strerror(errno));
}

static void free_paths(Draft *draft) {
    free(draft->path);
    free(draft->folder);
    free(draft->temporary_path);
}

static mode_t usual_permissions(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static int open_file(Draft *draft) {
    // A file with no name is given one through /proc.
    int descriptor = access("/proc/self/fd", X_OK) == 0
                         ? open(draft->folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600)
                         : -1;
    if (descriptor >= 0) {
        return descriptor;
    }
    draft->temporary_path = text_format("%s/.knoll-XXXXXX", draft->folder);
    return mkostemp(draft->temporary_path, O_CLOEXEC);
}

bool draft_open(Draft *draft, const char *path, Error *error) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return fail(error, ERROR_INVALID, "cannot write %s: it is not an ordinary file", path);
    }
    // Renaming would replace a read-only file without a murmur.
    if (exists && access(path, W_OK) != 0) {
        return cannot_write(path, error);
    }
    char *resolved = realpath(path, NULL);
    *draft = (Draft){.path = resolved ? resolved : text_format("%s", path)};
    draft->folder = path_folder(draft->path);
    int descriptor = open_file(draft);
    draft->file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!draft->file) {
        cannot_write(path, error);
        free_paths(draft);
        return false;
    }
    // Some file systems have no permissions, and that is no reason to fail.
    fchmod(descriptor, exists ? old.st_mode & 0777 : usual_permissions());
    return true;
}

static bool link_at(const Draft *draft, const char *path) {
    char source[32];
    snprintf(source, sizeof source, "/proc/self/fd/%d", fileno(draft->file));
    return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

// A link cannot replace a file, so that takes a temporary name for an instant.
static bool put_in_place(Draft *draft) {
    if (!draft->temporary_path) {
        if (link_at(draft, draft->path)) {
            return true;
        }
        uint64_t random;
        if (errno != EEXIST || getrandom(&random, sizeof random, 0) != sizeof random) {
            return false;
        }
        draft->temporary_path = text_format("%s/.knoll-%016" PRIx64, draft->folder, random);
        if (!link_at(draft, draft->temporary_path)) {
            return false;
        }
    }
    return rename(draft->temporary_path, draft->path) == 0;
}

void draft_sync_folder_of(const char *path) {
    char *name = path_folder(path);
    int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    free(name);
}

bool draft_keep(Draft *draft, Error *error) {
    if (fflush(draft->file) != 0 || ferror(draft->file) || fsync(fileno(draft->file)) != 0 ||
        !put_in_place(draft)) {
        cannot_write(draft->path, error);
        draft_discard(draft);
        return false;
    }
    fclose(draft->file);
    draft_sync_folder_of(draft->path);
    free_paths(draft);
    return true;
}

void draft_discard(Draft *draft) {
    fclose(draft->file);
    if (draft->temporary_path) {
        unlink(draft->temporary_path);
    }
    free_paths(draft);
}

bool draft_finish(Draft *draft, bool is_whole, Error *error) {
    if (!is_whole) {
        draft_discard(draft);
        return false;
    }
    return draft_keep(draft, error);
}
