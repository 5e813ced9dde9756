#include "proto/text/lines.h"

#include "common/base/encoding.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    READ_SIZE = 1 << 16,
    MAX_TEXT_SIZE = 1 << 30,
    DOS_END_OF_FILE = 0x1a, // as `copy a+b c` appends
};

static bool read_all(FILE *file, Buffer *text, Error *error) {
    while (!feof(file)) {
        text->size += fread(buffer_reserve(text, READ_SIZE), 1, READ_SIZE, file);
        if (ferror(file)) {
            return fail(error, ERROR_STORAGE, "%s", strerror(errno));
        }
        if (text->size > MAX_TEXT_SIZE) {
            return fail(error, ERROR_TOO_LARGE, "it is over 1 GB");
        }
    }
    return true;
}

bool lines_load(const char *path, Buffer *text, Error *error) {
    bool is_stdin = strcmp(path, "-") == 0;
    FILE *file = is_stdin ? stdin : fopen(path, "rbe");
    bool loaded = file ? read_all(file, text, error) && encoding_from_utf16(text, error)
                       : fail(error, ERROR_STORAGE, "%s", strerror(errno));
    if (file && !is_stdin) {
        fclose(file);
    }
    if (!loaded) {
        error_prefix(error, "cannot read %s: ", is_stdin ? "the input" : path);
    }
    return loaded;
}

// Files that were joined end to end have a byte-order mark in the middle.
static void trim_start(LineReader *reader) {
    while (reader->size > 0) {
        size_t mark = strlen(BYTE_ORDER_MARK);
        uint8_t first = reader->bytes[0];
        size_t skipped = first == ' ' || first == '\t' || first == DOS_END_OF_FILE;
        if (reader->size >= mark && memcmp(reader->bytes, BYTE_ORDER_MARK, mark) == 0) {
            skipped = mark;
        }
        if (skipped == 0) {
            return;
        }
        reader->bytes += skipped;
        reader->size -= skipped;
    }
}

bool lines_next(LineReader *reader) {
    const uint8_t *text = reader->text->bytes;
    size_t size = reader->text->size;
    while (reader->offset < size) {
        size_t end = reader->offset;
        while (end < size && text[end] != '\n' && text[end] != '\r') {
            end++;
        }
        reader->number++;
        reader->bytes = text + reader->offset;
        reader->size = end - reader->offset;
        bool is_cr_lf = end + 1 < size && text[end] == '\r' && text[end + 1] == '\n';
        reader->offset = end + (is_cr_lf ? 2 : 1);
        trim_start(reader);
        if (reader->size > 0) {
            return true;
        }
    }
    return false;
}
