#include "client-vr/floor/sensing/sheet.h"

#include "common/base/encoding.h"
#include "common/base/print.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void end_cell(char *cell, size_t size) {
    while (size > 0 && (cell[size - 1] == ' ' || cell[size - 1] == '\t')) {
        size--;
    }
    cell[size] = '\0';
}

// A cell that is too long, or has a NUL, gets a '?', so that it is no number.
static size_t put_byte(char *cell, size_t size, char byte) {
    if (size == 0 && (byte == ' ' || byte == '\t')) {
        return 0;
    }
    bool is_full = size == SHEET_CELL_SIZE - 1;
    cell[size - is_full] = is_full || !byte ? '?' : byte;
    return size + !is_full;
}

// Empty cells at the end are not counted.
static void split(Sheet *sheet) {
    memset(sheet->cells, 0, sizeof sheet->cells);
    sheet->count = 0;
    bool is_quoted = false;
    size_t size = 0;
    int column = 0;
    for (size_t at = 0; at < sheet->lines.size && column < SHEET_MOST_COLUMNS; at++) {
        char byte = (char)sheet->lines.bytes[at];
        if (byte == '"') {
            is_quoted = !is_quoted;
        } else if (byte != sheet->separator || is_quoted) {
            size = put_byte(sheet->cells[column], size, byte);
            sheet->count = size > 0 ? column + 1 : sheet->count;
        } else if (size > 0 || byte != ' ') {
            end_cell(sheet->cells[column++], size);
            size = 0;
        }
    }
    if (column < SHEET_MOST_COLUMNS) {
        end_cell(sheet->cells[column], size);
    }
}

// The name, with or without a unit that these files use: "time (s)", "nw [N]".
static bool is_heading(const char *cell, const char *name) {
    if (strncasecmp(cell, name, strlen(name)) != 0) {
        return false;
    }
    const char *unit = cell + strlen(name);
    unit += strspn(unit, " ");
    return !unit[0] || (strlen(unit) == 3 && strchr("([", unit[0]) && strchr("sN", unit[1]));
}

static bool take_header(Sheet *sheet) {
    int places[SHEET_MOST_COLUMNS] = {0};
    for (int wanted = 0; sheet->names[wanted]; wanted++) {
        int *place = &places[wanted];
        while (*place < sheet->count && !is_heading(sheet->cells[*place], sheet->names[wanted])) {
            ++*place;
        }
        if (*place == sheet->count) {
            return false;
        }
    }
    memcpy(sheet->places, places, sizeof places);
    sheet->width = sheet->count;
    return true;
}

// A full row that starts with a spreadsheet's error, such as #REF! or ####, is no comment.
static bool is_comment(const Sheet *sheet) {
    const char *first = sheet->cells[0];
    bool is_error = first[1] == '#' || (first[1] >= 'A' && first[1] <= 'Z');
    return first[0] == '#' && !(is_error && sheet->count == sheet->width);
}

bool sheet_open(Sheet *sheet, Buffer *text, const char *const *names, Error *error) {
    *sheet = (Sheet){.lines.text = text, .names = names};
    if (!encoding_from_utf16(text, error)) {
        return false;
    }
    while (lines_next(&sheet->lines)) {
        for (const char *separator = ",;\t| "; *separator; separator++) {
            sheet->separator = *separator;
            split(sheet);
            if (!is_comment(sheet) && take_header(sheet)) {
                return true;
            }
        }
    }
    Buffer header = {0};
    for (int i = 0; names[i]; i++) {
        buffer_print(&header, "%s%s", i ? "," : "", names[i]);
    }
    error_set(error, ERROR_INVALID, "it has no header: its first line should be %.*s",
              (int)header.size, (const char *)header.bytes);
    buffer_free(&header);
    return false;
}

bool sheet_next(Sheet *sheet) {
    while (lines_next(&sheet->lines)) {
        split(sheet);
        if (sheet->count > 0 && !is_comment(sheet) && !take_header(sheet)) {
            return true;
        }
    }
    return false;
}

const char *sheet_text(const Sheet *sheet, int column) {
    return sheet->cells[sheet->places[column]];
}

// Such as 1,200, in a row that has a decimal point too.
static bool could_be_thousands(const Sheet *sheet, const char *text, const char *comma) {
    return text[0] != '0' && strlen(comma + 1) == 3 &&
           memchr(sheet->lines.bytes, '.', sheet->lines.size) != NULL;
}

// One mark, a point or a comma, is the decimal mark. Marks between thousands are refused.
static bool read_decimal(const Sheet *sheet, const char *cell, double *value) {
    char text[SHEET_CELL_SIZE], *end;
    memcpy(text, cell, sizeof text);
    char *comma = strchr(text, ',');
    if (comma && could_be_thousands(sheet, text, comma)) {
        return false;
    }
    if (comma) {
        *comma = '.';
    }
    *value = strtod(text, &end);
    return end != text && !*end && !text[strspn(text, "0123456789+-.eE")];
}

bool sheet_number(const Sheet *sheet, int column, double min, double max, double *value,
                  Error *error) {
    const char *cell = sheet_text(sheet, column), *name = sheet->names[column];
    if (sheet->count > sheet->width) {
        error_set(error, ERROR_INVALID,
                  "it has %d cells and the header %d; decimal commas need semicolons between cells",
                  sheet->count, sheet->width);
    } else if (!cell[0]) {
        error_set(error, ERROR_INVALID, "%s is missing", name);
    } else if (!read_decimal(sheet, cell, value)) {
        error_set(error, ERROR_INVALID, "%s is \"%s\", which is not a plain number", name, cell);
    } else if (!(*value >= min && *value <= max)) {
        error_set(error, ERROR_INVALID, "%s is %s, and must be from %g to %g", name, cell, min,
                  max);
    } else {
        return true;
    }
    error_prefix(error, "line %" PRId64 ": ", sheet->lines.number);
    return false;
}

bool sheet_index(const Sheet *sheet, int column, int count, int *index, Error *error) {
    double value;
    if (!sheet_number(sheet, column, 0, count - 1, &value, error)) {
        return false;
    }
    *index = (int)value;
    return value == *index ||
           fail(error, ERROR_INVALID, "line %" PRId64 ": %s is %s, which is not a whole number",
                sheet->lines.number, sheet->names[column], sheet_text(sheet, column));
}
