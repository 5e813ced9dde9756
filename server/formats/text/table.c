// Finds where a table's numbers begin, and decides whether they are points or a matrix.
#include "server/formats/text/table.h"

#include "common/base/memory.h"
#include "proto/files/path.h"
#include "server/formats/text/points.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum {
    FEWEST_POINTS = 4,
    MOST_POINT_COLUMNS = 10, // unless they are named
    LIST_ROWS = 100,         // a narrow table with more is likelier a list of points than a matrix
    FEW_POINTS = 16,         // the rows of a matrix might lie side by side like so many, by chance
};

bool table_has_row(const Table *table, int line) {
    const SampleLine *row = &table->sample.lines[line];
    return line >= table->first_row && !row->is_comment && row->fields.used > 0;
}

double table_number(const Table *table, int line, int column) {
    double value;
    Span field = fields_at(&table->sample.lines[line].fields, column);
    return number_read(field, table->dialect.decimal, &value) ? value : NAN;
}

double table_column_step(const Table *table, int line, int column) {
    double previous = table_number(table, line, column);
    double step = 0;
    while (++line < table->sample.count) {
        if (table_has_row(table, line)) {
            double value = table_number(table, line, column);
            step = step != 0 ? step : value - previous;
            if (!(fabs(value - previous - step) < fabs(step) / 100)) {
                return 0;
            }
            previous = value;
        }
    }
    return step;
}

// A column is numeric if, in the lines that have numbers, it has more of them than of words.
static void find_numeric_columns(Table *table) {
    const Sample *sample = &table->sample;
    int widest = 0;
    for (int i = 0; i < sample->count; i++) {
        widest = int_max(widest, sample->lines[i].fields.used);
    }
    int *votes = memory_new(widest + 1, sizeof *votes);
    for (int row = 0; row < sample->count; row++) {
        const SampleLine *line = &sample->lines[row];
        if (sample_line_count(line, table->first_column, FIELD_VALUE) < 2) {
            continue;
        }
        table->width = int_max(table->width, line->fields.used);
        for (int i = table->first_column; i < line->fields.used; i++) {
            FieldKind kind = field_kind(line->fields.items[i]);
            votes[i] += (kind == FIELD_VALUE) - (kind == FIELD_WORD);
        }
    }
    table->is_numeric = memory_new(table->width + 1, sizeof *table->is_numeric);
    for (int i = 0; i < table->width; i++) {
        table->is_numeric[i] = votes[i] > 0;
    }
    free(votes);
}

// In a row of units, a dash stands for none.
static bool is_row_of_units(const SampleLine *line) {
    bool has_dash = false;
    for (int i = 0; i < line->fields.used; i++) {
        double value;
        if (number_read(line->fields.items[i], '.', &value)) {
            return false;
        }
        has_dash |= span_is(line->fields.items[i], "-");
    }
    return has_dash;
}

static bool has_letters(Span text) {
    while (text.start < text.end && !isalpha((unsigned char)*text.start) && !(*text.start & 0x80)) {
        text.start++;
    }
    return text.start < text.end;
}

// A row with one bad value counts, as does one with the likes of (3.5), so that it is reported and
// not dropped as a title.
static bool could_be_row(const Table *table, const SampleLine *line) {
    int counts[FIELD_WORD + 1] = {0};
    for (int i = 0; i < table->width; i++) {
        counts[field_kind(fields_at(&line->fields, i))] += table->is_numeric[i];
    }
    int values = counts[FIELD_VALUE];
    int words = counts[FIELD_WORD];
    bool is_sparse_row = values == 1 && line->fields.count >= table->width &&
                         sample_line_count(line, table->first_column, FIELD_WORD) == 0;
    bool is_garbled_row =
        values > 0 && line->fields.used == table->width && !has_letters(line->text);
    return !line->is_comment &&
           ((values >= 2 && values > words) || is_sparse_row || is_garbled_row);
}

static int find_first_row(const Table *table) {
    const SampleLine *lines = table->sample.lines;
    int row = 0;
    while (row < table->sample.count && !could_be_row(table, &lines[row])) {
        row++;
    }
    return row + (row > 0 && row < table->sample.count - 1 && is_row_of_units(&lines[row]) &&
                  !is_row_of_units(&lines[row + 1]));
}

// Close it even if this fails.
static bool table_open(Table *table, const Import *import, Error *error) {
    *table = (Table){.import = import, .first_column = int_max((int)import->options->skip_cols, 0)};
    const Sample *sample = &table->sample;
    if (!sample_take(&table->sample, import, error)) {
        return false;
    }
    if (sample->is_binary) {
        return fail(error, ERROR_INVALID,
                    "the file is not text. If it is a spreadsheet, save it as CSV");
    }
    find_numeric_columns(table);
    table->first_row = find_first_row(table);
    if (table->first_row == sample->count) {
        return fail(error, ERROR_INVALID,
                    "the file has no rows of numbers near its top: a row is x, y and z, or two or "
                    "more heights. If they are farther down, give --skip-rows N");
    }
    table->dialect = (Dialect){.first_line = sample->lines[table->first_row].number,
                               .separator = sample->separator};
    return true;
}

static void table_close(Table *table) {
    sample_free(&table->sample);
    free(table->is_numeric);
}

static int count_numeric_columns(const Table *table) {
    int count = 0;
    for (int i = 0; i < table->width; i++) {
        count += table->is_numeric[i];
    }
    return count;
}

int table_count_rows(const Table *table) {
    int count = 0;
    for (int i = 0; i < table->sample.count; i++) {
        count += table_has_row(table, i);
    }
    return count;
}

static bool read_points(const Table *table, PointColumns columns, Error *error) {
    PointGrid points;
    bool read = points_gather(&points, table, columns, error) && points_import(&points, error);
    points_free(&points);
    return read;
}

// A narrow table with no telling names is points if they fill most of a grid, as the heights of a
// matrix would not.
static bool read_either(Table *table, PointColumns columns, Error *error) {
    int column_count = count_numeric_columns(table);
    int row_count = table_count_rows(table);
    bool may_be_points = column_count == 3 ? row_count >= FEWEST_POINTS : row_count > LIST_ROWS;
    PointGrid points;
    bool is_gathered = points_gather(&points, table, columns, error);
    bool are_points = is_gathered && points.filled >= FEWEST_POINTS && points.repeats == 0 &&
                      2 * points.filled > points_area(&points);
    bool is_clear = are_points || (is_gathered && may_be_points && points.filled > FEW_POINTS);
    bool read = is_clear && points_import(&points, error);
    points_free(&points);
    if (is_clear || (!is_gathered && error->code != ERROR_INVALID)) {
        return read;
    }
    if (!may_be_points) {
        *error = (Error){0};
        return matrix_read(table, error);
    }
    if (is_gathered) {
        return fail(error, ERROR_INVALID,
                    "the table may be a few points, or a matrix of heights %d wide: give --layout "
                    "points or --layout matrix",
                    column_count);
    }
    error_prefix(error, "read as points (--layout matrix reads rows of heights), ");
    return false;
}

// As pandas heads a matrix: ",0,1,2".
static bool numbers_its_columns(const Table *table) {
    int row = table->first_row;
    return span_length(fields_at(&table->sample.lines[row].fields, 0)) == 0 &&
           table->is_numeric[0] && table_number(table, row, 1) == 0 &&
           table_number(table, row, 2) == 1;
}

static bool read_open_table(Table *table, Error *error) {
    int layout = table->import->options->layout;
    if (!dialect_find_decimal(&table->dialect, table->import, error)) {
        return false;
    }
    if (layout == LAYOUT_MATRIX) {
        return matrix_read(table, error);
    }
    PointColumns columns;
    if (!columns_find_named(table, &columns, error)) {
        return false;
    }
    if (columns.is_named) {
        return read_points(table, columns, error);
    }
    bool has_columns = columns_guess(table, &columns);
    bool is_narrow = count_numeric_columns(table) <= MOST_POINT_COLUMNS;
    if (layout == LAYOUT_POINTS || (path_has_extension(table->import->name, "xyz") && is_narrow)) {
        return has_columns
                   ? read_points(table, columns, error)
                   : fail(error, ERROR_INVALID,
                          "points need three columns of numbers: x, y and z. If the file is "
                          "a matrix of heights, give --layout matrix");
    }
    return has_columns && is_narrow && !numbers_its_columns(table)
               ? read_either(table, columns, error)
               : matrix_read(table, error);
}

static bool is_named_as_table(const Import *import) {
    static const char *const extensions[] = {"csv", "tsv", "xyz", "txt", "asc"};
    for (int i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(import->name, extensions[i])) {
            return true;
        }
    }
    return false;
}

// The grids of ZMap, ISG and GXF have rows of numbers too, in other orders. Each has a line of its
// own between its header and them.
static bool is_foreign_grid(const Table *table) {
    for (int i = 0; i < table->sample.count; i++) {
        const SampleLine *line = &table->sample.lines[i];
        Span word = fields_at(&line->fields, 0);
        if (line->is_comment
                ? span_length(line->text) == 4 && memcmp(line->text.start, "GRID", 4) == 0
                : span_is(word, "end_of_head") || span_is(span_trim(line->text), "@")) {
            return true;
        }
    }
    return false;
}

static bool is_mostly_rows(const Table *table) {
    int rows = 0;
    for (int i = table->first_row; i < table->sample.count; i++) {
        const SampleLine *line = &table->sample.lines[i];
        rows += table_has_row(table, i) && could_be_row(table, line) &&
                line->fields.count >= table->width;
    }
    return rows >= 2 && 10 * rows >= 9 * table_count_rows(table);
}

// Under a name that does not tell, most of its first lines have to be rows of numbers.
static bool is_table(const Import *import) {
    if (is_named_as_table(import)) {
        return true;
    }
    Table table;
    bool fits = table_open(&table, import, &(Error){0}) && is_mostly_rows(&table);
    table_close(&table);
    return fits;
}

static bool read_table(const Import *import, Error *error) {
    Table table;
    bool is_open = table_open(&table, import, error);
    bool read = is_foreign_grid(&table) ? import_refuse_unknown(import, error)
                                        : is_open && read_open_table(&table, error);
    table_close(&table);
    return read;
}

const Importer table_importer = {
    .name = "a table",
    .fits_text = is_table,
    .uses = USES_NODATA | USES_TABLE | USES_DECIMAL | USES_FIRST_ROW,
    .read = read_table,
};
