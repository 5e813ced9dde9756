#include "proto/text/ini.h"

#include "common/base/encoding.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/text/lines.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"

enum {
    MAX_LINE_BYTES = 4096,
    MAX_LINES = 2000,
};

// Those of a word processor too.
static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};

static char *trim(char *text) {
    text += strspn(text, " ");
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' '; length--) {
        text[length - 1] = '\0';
    }
    return text;
}

static bool is_blank_or_comment(const char *text) {
    text += strspn(text, " ");
    return !*text || *text == '#' || *text == ';';
}

// NULL unless all of it, but for a comment, is in quotes.
static char *unquote(char *text) {
    for (int i = 0; i < COUNT_OF(quotes); i++) {
        size_t length = strlen(quotes[i][0]);
        char *end = strncmp(text, quotes[i][0], length) == 0 ? text : NULL;
        while (end && (end = strstr(end + length, quotes[i][1]))) {
            if (is_blank_or_comment(end + length)) {
                *end = '\0';
                return text + length;
            }
        }
    }
    return NULL;
}

// A comment after a value has a space before its mark and after it, so "task #2; part 1" is whole.
static char *value_of(char *text) {
    text = trim(text);
    char *quoted = unquote(text);
    if (quoted) {
        return text_format("%s", quoted);
    }
    for (char *at = text; *at; at++) {
        if ((at == text || at[-1] == ' ') && strchr("#;", *at) && (!at[1] || at[1] == ' ')) {
            *at = '\0';
            break;
        }
    }
    return text_format("%s", trim(text));
}

static char *name_of(char *text) {
    char *name = text_format("%s", trim(text));
    for (char *at = name; *at; at++) {
        *at = (char)(*at == ' ' || *at == '-' ? '_' : tolower((unsigned char)*at));
    }
    return name;
}

static bool parse(char *text, IniLine *line, Error *error) {
    line->is_heading = *text == '[';
    if (line->is_heading) {
        char *end = strchr(text, ']');
        if (!end || !is_blank_or_comment(end + 1)) {
            return fail(error, ERROR_INVALID, "a heading ends with ']'");
        }
        *end = '\0';
        text = trim(text + 1);
    }
    char *rest = text + strcspn(text, line->is_heading ? " :" : "=:");
    if (*rest) {
        *rest++ = '\0';
    } else if (!line->is_heading) {
        return fail(error, ERROR_INVALID, "expected 'name = value', not '%.60s'", text);
    }
    line->name = name_of(text);
    line->value = value_of(rest);
    return true;
}

// With plain spaces in place of tabs and of those that do not break.
static void copy_line(const LineReader *reader, char *text) {
    for (size_t i = 0; i < reader->size; i++) {
        bool is_no_break =
            i + 1 < reader->size && memcmp(reader->bytes + i, NO_BREAK_SPACE, 2) == 0;
        uint8_t byte = reader->bytes[i];
        *text++ = (char)(is_no_break || byte == '\t' ? ' ' : byte ? byte : '?');
        i += is_no_break;
    }
    *text = '\0';
}

static bool add_line(const LineReader *reader, IniFile *ini, Error *error) {
    char text[MAX_LINE_BYTES];
    if (reader->size >= sizeof text || ini->count == MAX_LINES) {
        return fail(error, ERROR_INVALID, "this is too long for a file of settings");
    }
    copy_line(reader, text);
    text_make_printable(text);
    if (is_blank_or_comment(text)) {
        return true;
    }
    IniLine line = {.number = reader->number};
    if (!parse(trim(text), &line, error)) {
        return false;
    }
    ini->items = memory_grow(ini->items, ini->count, sizeof line);
    ini->items[ini->count++] = line;
    return true;
}

// Blank lines at the start are dropped with the byte-order mark, but still have their numbers.
static int64_t count_leading_lines(const Buffer *text) {
    LineReader reader = {.text = text};
    return lines_next(&reader) ? reader.number - 1 : 0;
}

bool ini_read(Buffer *text, IniFile *ini, Error *error) {
    *ini = (IniFile){0};
    if (!encoding_from_utf16(text, error)) {
        return false;
    }
    LineReader reader = {.text = text, .number = count_leading_lines(text)};
    if (!encoding_to_utf8(text, error)) {
        return false;
    }
    while (lines_next(&reader)) {
        if (!add_line(&reader, ini, error)) {
            error_prefix(error, "line %" PRId64 ": ", reader.number);
            return false;
        }
    }
    return true;
}

void ini_free(IniFile *ini) {
    for (int i = 0; i < ini->count; i++) {
        free(ini->items[i].name);
        free(ini->items[i].value);
    }
    free(ini->items);
}
