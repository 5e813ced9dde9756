// Imports any bytes under each kind of name. What is taken must lie within its world's bounds.
#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/formats/formats.h"
#include "tests/fuzz/support/fuzz.h"

#include <arpa/inet.h>
#include <string.h>
#include <zlib.h>

// Without this, libpng would stop nearly every mutation at its first checksum.
static void mend_png_checksums(uint8_t *bytes, size_t size) {
    const size_t signature = 8;
    const size_t field = 4; // a chunk is a length, a type, its data and a checksum
    for (size_t at = signature; at + 3 * field <= size;) {
        uint32_t length;
        memcpy(&length, bytes + at, field);
        length = ntohl(length);
        if (length > size - at - 3 * field) {
            return;
        }
        uint32_t checksum = htonl(crc32(0, bytes + at + field, field + length));
        memcpy(bytes + at + 2 * field + length, &checksum, field);
        at += 3 * field + length;
    }
}

// The length picks the options, so that an example stays a file as people have them.
static void choose_options(size_t size, ImportOptions *options) {
    params_reset(import_params, options);
    if (size % 5 == 0) {
        memcpy(options->crop, (double[]){1, 0, 2, 2}, sizeof options->crop);
    }
    if (size % 7 == 0) {
        memcpy(options->resample, (int[]){5, 3}, sizeof options->resample);
    }
    if (size % 11 == 0) {
        memcpy(options->range, (double[]){-5, 900}, sizeof options->range);
    }
    if (size % 13 == 0) {
        text_copy(options->legend, sizeof options->legend, "#000=0,#fff=9");
    }
    if (size % 19 == 0) {
        text_copy(options->tile, sizeof options->tile, "12/3626/1617");
    }
    options->encoding = size % 17 < 3 ? (int)(size % 17) : -1;
    options->depth = size % 23 < 3 ? (int)(size % 23) : -1;
    options->fill_voids = size % 29 == 0;
}

static void import_as(const char *name, uint8_t *bytes, size_t size) {
    ImportOptions options;
    choose_options(size, &options);
    text_copy(options.filename, sizeof options.filename, name);
    Progress progress = {0};
    progress_limit(&progress, FUZZ_WORK_SECONDS);
    FILE *file = fmemopen(bytes, size, "rb");
    Error error = {0};
    Terrain *terrain = import_file(file, &options, &(Notes){0}, &progress, &error);
    assert(terrain ? fuzz_is_within_bounds(terrain)
                   : error.code == ERROR_INVALID || !progress_check(&progress, &error));
    terrain_free(terrain);
    fclose(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *bytes = memory_copy(data, size);
    if (size > 0 && bytes[0] == 0x89) {
        mend_png_checksums(bytes, size);
    }
    // An .hgt's name is read too, so such a file begins with its own.
    char name[32];
    snprintf(name, sizeof name, "%.*s.hgt", size < 16 ? (int)size : 16, (const char *)bytes);
    bool is_hgt = name[0] == 'N' || name[0] == 'S';
    import_as(is_hgt ? name : size % 8 == 4 ? "ground.r32" : "ground.raw", bytes, size);
    free(bytes);
    return 0;
}
