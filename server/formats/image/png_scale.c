#include "server/formats/image/png_scale.h"

#include "proto/json.h"

#include <arpa/inet.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    CHECKSUM_SIZE = 4,
    MAX_TEXT_SIZE = 4096,
};

typedef struct {
    uint32_t size; // of the data that follows; big-endian in the file
    char type[4];
} ChunkHeader;

char *png_scale_to_text(const PngScale *scale) {
    json_t *object = json_pack(
        "{s:[o,o], s:[o,o], s:o*}", "range", json_from_double(scale->range[0]),
        json_from_double(scale->range[1]), "cell", json_from_double(scale->cell[0]),
        json_from_double(scale->cell[1]), "nodata", scale->black_is_void ? json_integer(0) : NULL);
    char *text = json_to_text(object);
    json_decref(object);
    return text;
}

static bool scale_from_text(const char *text, size_t size, PngScale *scale, Error *error) {
    json_t *object = json_parse(text, size, error);
    bool is_sound = object &&
                    json_unpack(object, "{s:[F,F], s:[F,F]}", "range", &scale->range[0],
                                &scale->range[1], "cell", &scale->cell[0], &scale->cell[1]) == 0 &&
                    scale->range[0] < scale->range[1] &&
                    isfinite(scale->range[1] - scale->range[0]);
    scale->black_is_void = json_is_number(json_object_get(object, "nodata"));
    json_decref(object);
    return is_sound || fail(error, ERROR_INVALID,
                            "the PNG is damaged: its '" PNG_SCALE_KEYWORD
                            "' text does not give a range and a cell size");
}

static bool read_text(const Import *import, size_t size, PngScale *scale, bool *found,
                      Error *error) {
    const size_t keyword_size = sizeof PNG_SCALE_KEYWORD;
    char text[MAX_TEXT_SIZE];
    if (size < keyword_size || size > sizeof text) {
        return true;
    }
    if (!import_read(import, text, size, error)) {
        return false;
    }
    if (memcmp(text, PNG_SCALE_KEYWORD, keyword_size) != 0) {
        return true;
    }
    *found = true;
    return scale_from_text(text + keyword_size, size - keyword_size, scale, error);
}

static bool check_signature(const Import *import, Error *error) {
    char signature[sizeof PNG_SIGNATURE - 1];
    if (!import_read(import, signature, sizeof signature, error)) {
        return false;
    }
    return memcmp(signature, PNG_SIGNATURE, sizeof signature) == 0 ||
           fail(error, ERROR_INVALID, "the file is damaged, or is not a PNG as its name says");
}

bool png_scale_find(const Import *import, PngScale *scale, bool *found, Error *error) {
    *found = false;
    if (!check_signature(import, error)) {
        return false;
    }
    int64_t offset = sizeof PNG_SIGNATURE - 1;
    while (offset + (int64_t)sizeof(ChunkHeader) + CHECKSUM_SIZE <= import->size) {
        ChunkHeader header;
        if (!import_seek(import, offset, error) ||
            !import_read(import, &header, sizeof header, error)) {
            return false;
        }
        if (memcmp(header.type, "IEND", sizeof header.type) == 0) {
            return import_seek(import, 0, error);
        }
        if (memcmp(header.type, "tEXt", sizeof header.type) == 0 &&
            !read_text(import, ntohl(header.size), scale, found, error)) {
            return false;
        }
        offset += (int64_t)sizeof header + ntohl(header.size) + CHECKSUM_SIZE;
    }
    return fail(error, ERROR_INVALID,
                "the PNG is truncated or damaged: it stops after %" PRId64 " bytes, before its end",
                import->size);
}
