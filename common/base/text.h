#pragma once

#include "common/base/error.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

// A new string, which the caller frees.
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);
char *text_vformat(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

// Copies as much as fits in `size` bytes with its terminator, and makes that printable.
void text_copy(char *target, size_t size, const char *source);

// Replaces control characters, and bytes that are not UTF-8, with '?'. What is left is safe in
// JSON, in a log and on a terminal.
void text_make_printable(char *text);

bool text_ends_with(const char *text, const char *suffix);

// By their bytes, whatever the locale.
void text_sort(const char **texts, size_t count);

// Reads a whole string of decimal digits. No sign, and at most 18 of them.
bool text_to_count(const char *text, int64_t *count);

// Writes 2 * size lower-case digits and a terminator.
void text_hex(char *target, const uint8_t *bytes, size_t size);
