// A legend as a file: a colour map of QGIS or gdaldem, or a table of #rrggbb colours and heights.
#include "common/base/memory.h"
#include "server/formats/image/legend.h"
#include "server/formats/text/rows.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#define SEPARATORS ";|\t= ,:"

enum {
    HEX_DIGITS = 6,
    MOST_NUMBERS = 6, // in a line: QGIS adds an alpha and a label
};

enum {
    COLUMN_HEIGHT,
    COLUMN_RED,
    COLUMN_GREEN,
    COLUMN_BLUE,
    COLUMN_COUNT,
};

typedef struct {
    unsigned rgb;
    double height;
} Entry;

typedef struct {
    Fields fields;
    int columns[COLUMN_COUNT]; // of a line with no #rrggbb
    char *text;
    size_t length;
} Parser;

// The first #rrggbb; NULL if there is none.
static const char *find_hex(Span text) {
    for (const char *at = text.start; at < text.end; at++) {
        int digits = 0;
        while (*at == '#' && at + 1 + digits < text.end &&
               isxdigit((unsigned char)at[1 + digits])) {
            digits++;
        }
        if (digits == HEX_DIGITS) {
            return at;
        }
    }
    return NULL;
}

// A number such as 1,250 or, among semicolons, 1.250 could be read in two ways, and is neither.
static bool read_number(Span field, char separator, double *number) {
    DecimalHint hint = number_hint(field);
    return !(hint.is_doubtful && (hint.mark == ',' || separator == ';')) &&
           number_read(field, hint.mark, number);
}

static int count_numbers(const Fields *fields, char separator, double *last) {
    int count = 0;
    for (int i = 0; i < fields->used; i++) {
        count += read_number(fields->items[i], separator, last);
    }
    return count;
}

static bool read_hex_entry(const Fields *fields, char separator, Entry *entry) {
    for (int i = 0; i < fields->used; i++) {
        if (span_length(fields->items[i]) == 1 + HEX_DIGITS && find_hex(fields->items[i])) {
            char digits[HEX_DIGITS + 1] = "";
            memcpy(digits, fields->items[i].start + 1, HEX_DIGITS);
            entry->rgb = strtoul(digits, NULL, 16);
            return count_numbers(fields, separator, &entry->height) == 1;
        }
    }
    return false;
}

static bool read_rgb_entry(const Parser *parser, char separator, Entry *entry) {
    const Fields *fields = &parser->fields;
    entry->rgb = 0;
    double level;
    for (int i = COLUMN_RED; i <= COLUMN_BLUE; i++) {
        if (!read_number(fields_at(fields, parser->columns[i]), separator, &level) || level < 0 ||
            level > UINT8_MAX || level != floor(level)) {
            return false;
        }
        entry->rgb = entry->rgb << 8 | (unsigned)level;
    }
    return count_numbers(fields, separator, &level) <= MOST_NUMBERS &&
           read_number(fields_at(fields, parser->columns[COLUMN_HEIGHT]), separator,
                       &entry->height);
}

static Span first_word(Span line) {
    while (line.start < line.end && !isalnum((unsigned char)*line.start)) {
        line.start++;
    }
    Span word = {line.start, line.start};
    while (word.end < line.end && isalnum((unsigned char)*word.end)) {
        word.end++;
    }
    return word;
}

// Takes the columns from a header that names them all.
static void read_header(Parser *parser) {
    static const char *const names[COLUMN_COUNT][6] = {
        {"height", "elevation", "altitude", "value", "z"},
        {"r", "red"},
        {"g", "green"},
        {"b", "blue"}};
    int columns[COLUMN_COUNT];
    for (int column = 0; column < COLUMN_COUNT; column++) {
        columns[column] = -1;
        for (int i = 0; i < parser->fields.used; i++) {
            for (const char *const *name = names[column]; *name; name++) {
                columns[column] =
                    span_is(first_word(parser->fields.items[i]), *name) ? i : columns[column];
            }
        }
        if (columns[column] < 0) {
            return;
        }
    }
    memcpy(parser->columns, columns, sizeof columns);
}

static bool append(Parser *parser, Entry entry, Error *error) {
    size_t room = LONG_TEXT_SIZE - parser->length;
    size_t size =
        snprintf(parser->text + parser->length, room, "%06x=%.9g,", entry.rgb, entry.height);
    parser->length += size;
    return size < room || fail(error, ERROR_INVALID,
                               "there are too many colours: keep those at which the ramp turns");
}

static bool read_line(Parser *parser, Span line, Error *error) {
    Span word = first_word(line);
    Span comment;
    bool has_hex = find_hex(line) != NULL;
    // "nv" is gdaldem's colour for voids, which are far from every other.
    if (span_length(word) == 0 || span_is(word, "nv") ||
        (!has_hex && line_is_comment(line, &comment))) {
        return true;
    }
    bool is_title = parser->length == 0 && !has_hex && !is_digit(*word.start);
    for (const char *separator = SEPARATORS; *separator; separator++) {
        fields_split(&parser->fields, line, *separator);
        Entry entry;
        if (has_hex ? read_hex_entry(&parser->fields, *separator, &entry)
                    : read_rgb_entry(parser, *separator, &entry)) {
            return append(parser, entry, error);
        }
        read_header(parser);
        is_title &= count_numbers(&parser->fields, *separator, &entry.height) < 3;
    }
    if (is_title) {
        return true;
    }
    return fail(error, ERROR_INVALID,
                "\"%s\" is not one height and one colour, such as \"1200 #ffff00\" or \"1200 255 "
                "255 0\", with no mark between thousands",
                excerpt_of(line).text);
}

bool legend_from_file(FILE *file, char text[LONG_TEXT_SIZE], Error *error) {
    Import import = {.file = file, .intake = &(Intake){0}};
    if (!import_measure(&import, error)) {
        return false;
    }
    if (import.size == 0) {
        return fail(error, ERROR_INVALID, "there are no colours");
    }
    text[0] = '\0';
    Parser parser = {.columns = {0, 1, 2, 3}, .text = text};
    TextReader reader = reader_open(&import);
    bool read = true;
    while (read && reader_next(&reader)) {
        read = read_line(&parser, reader.line, error);
    }
    if (!read) {
        error_prefix(error, "line %" PRId64 ": ", reader.number);
    }
    free(parser.fields.items);
    return reader_close(&reader, read, error) &&
           (parser.length > 0 ||
            fail(error, ERROR_INVALID, "no line has a height and a colour, such as 1200 #ffff00"));
}
