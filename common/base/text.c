#include "common/base/text.h"

#include "common/base/memory.h"

#include <stdio.h>
#include <string.h>

char *text_vformat(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);

    char *text = memory_new(size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

void text_copy(char *target, size_t size, const char *source) {
    size_t length = strnlen(source, size - 1);
    memcpy(target, source, length);
    target[length] = '\0';
    text_make_printable(target);
}

// The length of the printable character at `text`, or 0 if there is none.
static int printable_length(const unsigned char *text) {
    if (text[0] < 0x80) {
        return text[0] >= 0x20 && text[0] != 0x7f;
    }
    if (text[0] < 0xc2 || text[0] > 0xf4) {
        return 0;
    }
    int length = text[0] >= 0xf0 ? 4 : text[0] >= 0xe0 ? 3 : 2;
    uint32_t point = text[0] & (0x7fu >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        point = point << 6 | (text[i] & 0x3fu);
    }
    // Below these a form is overlong or, for two bytes, a control character.
    static const uint32_t smallest[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    bool is_surrogate = point >= 0xd800 && point <= 0xdfff;
    return point >= smallest[length] && point <= 0x10ffff && !is_surrogate ? length : 0;
}

void text_make_printable(char *text) {
    while (*text) {
        int length = printable_length((const unsigned char *)text);
        if (length == 0) {
            *text = '?';
            length = 1;
        }
        text += length;
    }
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

static int compare_texts(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

void text_sort(const char **texts, size_t count) {
    qsort(texts, count, sizeof *texts, compare_texts);
}

bool text_to_count(const char *text, int64_t *count) {
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > 18 || text[digits] != '\0') {
        return false;
    }
    *count = strtoll(text, NULL, 10);
    return true;
}

void text_hex(char *target, const uint8_t *bytes, size_t size) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < size; i++) {
        target[2 * i] = digits[bytes[i] >> 4];
        target[2 * i + 1] = digits[bytes[i] & 15];
    }
    target[2 * size] = '\0';
}
