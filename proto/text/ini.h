// Settings as people type them: `name = value` or `name: value`, under `[kind label]`.
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

typedef struct {
    int64_t number;
    bool is_heading;
    char *name;  // in lower case, with '_' between its words; of a heading, its kind
    char *value; // printable, without quotes or a comment; of a heading, its label
} IniLine;

typedef struct {
    IniLine *items;
    int count;
} IniFile;

// Turns the text into UTF-8 first. Free the result even when it fails.
bool ini_read(Buffer *text, IniFile *ini, Error *error);
void ini_free(IniFile *ini);
