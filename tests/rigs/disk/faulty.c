// Loaded into the real `knoll` with LD_PRELOAD, it makes the files under $FAULTY_FOLDER fail, and
// needs no root. The symbolic link $FAULTY_FOLDER.fault names the fault of the moment:
//
//   full               a write that would lengthen a file finds no space
//   write, sync, read  those calls give an input/output error
//   crash, hang        a job's process aborts, or stops, at its first sync
//
// Syncs, renames, links and removals are listed in $FAULTY_FOLDER.calls.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static char folder[PATH_MAX / 2];
static bool is_job;

// The C library passes a constructor the arguments of main().
__attribute__((constructor)) static void start(int argc, char **argv) {
    const char *given = getenv("FAULTY_FOLDER");
    snprintf(folder, sizeof folder, "%s", given ? given : "none");
    is_job = argc > 1 && strcmp(argv[1], "--run-job") == 0;
}

static void read_link(const char *link, char target[PATH_MAX]) {
    int before = errno;
    ssize_t length = readlink(link, target, PATH_MAX - 1);
    target[length > 0 ? length : 0] = '\0';
    errno = before;
}

static void path_of(int file, char path[PATH_MAX]) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    read_link(link, path);
}

static bool suffers(int file, const char *fault) {
    char link[PATH_MAX];
    char found[PATH_MAX];
    snprintf(link, sizeof link, "%s.fault", folder);
    read_link(link, found);
    if (strcmp(found, fault) != 0) {
        return false;
    }
    path_of(file, found);
    return strncmp(found, folder, strlen(folder)) == 0;
}

static int refuse(int cause) {
    errno = cause;
    return -1;
}

// Passes the call's status through.
static int list(int status, const char *call, const char *path, const char *new_path) {
    if (status == 0) {
        char name[PATH_MAX];
        snprintf(name, sizeof name, "%s.calls", folder);
        int file = open(name, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
        dprintf(file, "%s\t%s\t%s\n", call, path, new_path);
        close(file);
    }
    return status;
}

// The C library's names for parameters are reserved.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t offset) {
    struct stat about;
    if (suffers(file, "full") && fstat(file, &about) == 0 && offset + (off_t)size > about.st_size) {
        return refuse(ENOSPC);
    }
    return suffers(file, "write") ? refuse(EIO) : REAL(pwrite64)(file, bytes, size, offset);
}

ssize_t pread64(int file, void *bytes, size_t size, off64_t offset) {
    return suffers(file, "read") ? refuse(EIO) : REAL(pread64)(file, bytes, size, offset);
}

int fsync(int file) {
    if (is_job && suffers(file, "crash")) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        abort();
    }
    if (is_job && suffers(file, "hang")) {
        raise(SIGSTOP);
    }
    char path[PATH_MAX];
    path_of(file, path);
    return suffers(file, "sync") ? refuse(EIO) : list(REAL(fsync)(file), "sync", path, "");
}

int fdatasync(int file) {
    return fsync(file);
}

int rename(const char *from, const char *to) {
    return list(REAL(rename)(from, to), "rename", from, to);
}

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
    return list(REAL(renameat2)(from_folder, from, to_folder, to, flags), "rename", from, to);
}

// Knoll links only files that have no name yet, through /proc.
int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
    char path[PATH_MAX];
    read_link(from, path);
    return list(REAL(linkat)(from_folder, from, to_folder, to, flags), "rename", path, to);
}

int unlink(const char *path) {
    return list(REAL(unlink)(path), "remove", path, "");
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
