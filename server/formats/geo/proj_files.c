#include "server/formats/geo/proj_files.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Directly in one of them, so that no `..` can lead out.
static bool lies_in(const char *folders, const char *path) {
    const char *slash = strrchr(path, '/');
    while (slash && *folders) {
        size_t length = strcspn(folders, ":");
        if (length > 0 && path + length == slash && strncmp(path, folders, length) == 0) {
            return true;
        }
        folders += length + (folders[length] == ':');
    }
    return false;
}

static PROJ_FILE_HANDLE *on_open(PJ_CONTEXT *context, const char *path, PROJ_OPEN_ACCESS mode,
                                 void *folders) {
    (void)context;
    bool is_allowed = mode == PROJ_OPEN_ACCESS_READ_ONLY && lies_in(folders, path);
    return is_allowed ? (PROJ_FILE_HANDLE *)fopen(path, "rbe") : NULL;
}

static int on_exists(PJ_CONTEXT *context, const char *path, void *folders) {
    (void)context;
    return lies_in(folders, path) && access(path, F_OK) == 0;
}

static size_t on_read(PJ_CONTEXT *context, PROJ_FILE_HANDLE *file, void *bytes, size_t size,
                      void *folders) {
    (void)context;
    (void)folders;
    return fread(bytes, 1, size, (FILE *)file);
}

static int on_seek(PJ_CONTEXT *context, PROJ_FILE_HANDLE *file, long long offset, int whence,
                   void *folders) {
    (void)context;
    (void)folders;
    return fseeko((FILE *)file, offset, whence) == 0;
}

static unsigned long long on_tell(PJ_CONTEXT *context, PROJ_FILE_HANDLE *file, void *folders) {
    (void)context;
    (void)folders;
    return ftello((FILE *)file);
}

static void on_close(PJ_CONTEXT *context, PROJ_FILE_HANDLE *file, void *folders) {
    (void)context;
    (void)folders;
    fclose((FILE *)file);
}

static size_t refuse_write(PJ_CONTEXT *context, PROJ_FILE_HANDLE *file, const void *bytes,
                           size_t size, void *folders) {
    (void)context;
    (void)file;
    (void)bytes;
    (void)size;
    (void)folders;
    return 0;
}

static int refuse_change(PJ_CONTEXT *context, const char *path, void *folders) {
    (void)context;
    (void)path;
    (void)folders;
    return false;
}

static int refuse_rename(PJ_CONTEXT *context, const char *from, const char *to, void *folders) {
    (void)to;
    return refuse_change(context, from, folders);
}

const PROJ_FILE_API confined_files = {
    .version = 1,
    .open_cbk = on_open,
    .exists_cbk = on_exists,
    .read_cbk = on_read,
    .seek_cbk = on_seek,
    .tell_cbk = on_tell,
    .close_cbk = on_close,
    .write_cbk = refuse_write,
    .mkdir_cbk = refuse_change,
    .unlink_cbk = refuse_change,
    .rename_cbk = refuse_rename,
};
