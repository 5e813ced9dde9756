// Text files, line by line, however they were saved.
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

// Reads a file, or stdin for "-", and turns UTF-16 into UTF-8. The caller frees `text`
// even when it fails.
bool lines_load(const char *path, Buffer *text, Error *error);

// Start with all but `text` zeroed.
typedef struct {
    const Buffer *text;
    size_t offset;
    int64_t number;       // of the current line, from 1
    const uint8_t *bytes; // without its ending, or a byte-order mark or spaces at its start
    size_t size;
} LineReader;

// Moves to the next line that is not blank. A line ends with LF, CR LF, CR or the text.
bool lines_next(LineReader *reader);
