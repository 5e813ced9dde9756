// Reads a text file line by line, whatever its encoding and its line ends.
#pragma once

#include "server/formats/format.h"

// Bytes that belong to someone else.
typedef struct {
    const char *start, *end;
} Span;

static inline int span_length(Span span) {
    return (int)(span.end - span.start);
}

static inline bool is_blank(char c) {
    return (unsigned char)c <= ' ';
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

Span span_trim(Span span);

// In any letter case.
bool span_is(Span span, const char *word);

// The beginning of a span, fit to quote in a message.
typedef struct {
    char text[40];
} Excerpt;

Excerpt excerpt_of(Span span);

typedef enum {
    CHARSET_BYTES, // UTF-8, or any other that extends ASCII
    CHARSET_UTF16_LITTLE,
    CHARSET_UTF16_BIG,
} Charset;

// Several readers may be open on one file. Typographic minus signs, spaces and quotes, and
// full-width forms, come out as their ASCII fellows.
typedef struct {
    Span line;       // trimmed of its line end only; valid until the next is read
    int64_t number;  // of that line, from 1
    bool is_cut;     // the line is megabytes long, and goes on after the blank where it was cut
    double fraction; // of the file that has been read

    // The rest is private.
    const Import *import;
    Charset charset;
    int64_t offset; // of what has not been read from the file
    char *buffer;
    size_t next, filled;
    bool follows_return;
    bool has_failed;
    Error failure;
} TextReader;

TextReader reader_open(const Import *import);

// Moves to the next line. False at the end, and if the file cannot be read or the work is
// cancelled.
bool reader_next(TextReader *reader);

// Returns `succeeded`, unless the reader had stopped short: then that is the error.
bool reader_close(TextReader *reader, bool succeeded, Error *error);

// Whether a line opens with a comment sign or a code fence. If so, `rest` is what follows that.
bool line_is_comment(Span line, Span *rest);
