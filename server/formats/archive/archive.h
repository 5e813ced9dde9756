// A file of heights inside a ZIP or gzip file, unpacked into a temporary file.
#pragma once

#include "server/formats/format.h"

typedef struct {
    FILE *file;
    int64_t size;
    char name[PARAM_TEXT_SIZE];
    char *projection, *tfw, *aux, *hdr; // the text of its sidecars; or NULL
} Unpacked;

// Refuses a size, so far or declared, that no file of heights packs into this archive.
bool unpacked_check_size(const Import *archive, uint64_t size, Error *error);

bool unpacked_append(Unpacked *unpacked, const Import *archive, const void *bytes, size_t size,
                     Error *error);

typedef bool Unpacker(const Import *archive, Unpacked *unpacked, Error *error);

// Imports what `unpack` appends.
bool archive_read(const Import *archive, Unpacker *unpack, Error *error);
