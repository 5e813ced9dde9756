// A row of the table, as a benchmark program prints it for main.ts.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    char text[256];
} CellText;

typedef struct {
    CellText work;
    CellText measured;
    CellText beside; // the peer's figure from the same run, or the limit
    bool is_met;
    CellText growth; // from growth(); left out where the work has no size
} Row;

__attribute__((format(printf, 1, 2))) static inline CellText cell(const char *format, ...) {
    CellText made;
    va_list values;
    va_start(values, format);
    vsnprintf(made.text, sizeof made.text, format, values);
    va_end(values);
    return made;
}

// From a cost at some work and at ten times that: "9.8x the time for 10x the samples".
static inline CellText growth(const char *cost, double at_one, double at_ten, const char *work) {
    return cell("%.1fx the %s for 10x the %s", at_ten / at_one, cost, work);
}

static inline void print_row(Row row) {
    printf("%s\t%s\t%s\t%s\t%s\n", row.work.text, row.measured.text, row.beside.text,
           row.is_met ? "met" : "missed", row.growth.text);
}
