// What is served outside the API: the browser editor, compiled into the program, and the health
// probe.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define HEALTH_PATH "/healthz"

typedef struct {
    const char *media_type;
    const void *bytes;
    size_t size;
    const char *headers; // more of them, each with its line end; or NULL
} Page;

bool page_find(const char *path, bool may_gzip, Page *page);
