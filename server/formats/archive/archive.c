#include "server/formats/archive/archive.h"

#include "proto/files/scratch.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A tile of open sea packs a thousandfold, so small files pass whatever their ratio.
#define ALWAYS_ALLOWED (UINT64_C(128) << 20)
#define MAX_RATIO 200
#define MAX_UNPACKED (UINT64_C(4) << 30)

bool unpacked_check_size(const Import *archive, uint64_t size, Error *error) {
    return size <= ALWAYS_ALLOWED ||
           (size <= MAX_UNPACKED && size / MAX_RATIO <= (uint64_t)archive->size) ||
           fail(error, ERROR_INVALID,
                "the archive unpacks to %" PRIu64
                " MB or more, which is too large for its size. If "
                "you trust it, unpack it first",
                size / 1000000);
}

static bool cannot_write(Error *error) {
    return fail(error, ERROR_STORAGE, "the archive cannot be unpacked: %s", strerror(errno));
}

bool unpacked_append(Unpacked *unpacked, const Import *archive, const void *bytes, size_t size,
                     Error *error) {
    unpacked->size += (int64_t)size;
    return unpacked_check_size(archive, unpacked->size, error) &&
           progress_report(archive->intake->progress, 0, error) &&
           (fwrite(bytes, 1, size, unpacked->file) == size || cannot_write(error));
}

static bool read_unpacked(const Import *archive, const Unpacked *unpacked, Error *error) {
    if (fflush(unpacked->file) != 0) {
        return cannot_write(error);
    }
    Import inner = *archive;
    inner.file = unpacked->file;
    inner.size = unpacked->size;
    inner.name = unpacked->name;
    inner.projection = archive->projection ? archive->projection : unpacked->projection;
    inner.tfw = archive->tfw ? archive->tfw : unpacked->tfw;
    inner.hdr = archive->hdr ? archive->hdr : unpacked->hdr;
    inner.is_unpacked = true;
    Aux aux;
    bool has_aux = unpacked->aux && !archive->options->aux[0];
    inner.aux = has_aux ? &aux : archive->aux;
    if ((has_aux && !aux_parse(unpacked->aux, strlen(unpacked->aux), &aux, error)) ||
        !import_any(&inner, error)) {
        error_prefix(error, "%.60s, in the archive: ", inner.name[0] ? inner.name : "the file");
        return false;
    }
    return true;
}

bool archive_read(const Import *archive, Unpacker *unpack, Error *error) {
    if (archive->is_unpacked) {
        return fail(error, ERROR_INVALID, "it is an archive too: unpack the outer one first");
    }
    int scratch = scratch_open("/var/tmp", error);
    if (scratch < 0) {
        return false;
    }
    Unpacked unpacked = {.file = fdopen(scratch, "w+b")};
    if (!unpacked.file) {
        close(scratch);
        return cannot_write(error);
    }
    bool read = unpack(archive, &unpacked, error) && read_unpacked(archive, &unpacked, error);
    fclose(unpacked.file);
    free(unpacked.projection);
    free(unpacked.tfw);
    free(unpacked.aux);
    free(unpacked.hdr);
    return read;
}
