#include "proto/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

json_t *json_parse(const void *text, size_t size, Error *error) {
    json_error_t fault;
    json_t *value =
        json_loadb(size ? text : "", size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &fault);
    if (!value) {
        error_set(error, ERROR_INVALID, "malformed JSON at byte %d: %s", fault.position,
                  fault.text);
    }
    return value;
}

// Generous for Jansson 2.14, and for marks that lie within strings.
size_t json_weigh(const void *text, size_t size) {
    static const uint8_t weights[256] = {
        ['{'] = 250, ['['] = 160, [':'] = 80, [','] = 48, ['"'] = 24};
    size_t weight = size;
    for (size_t i = 0; i < size; i++) {
        weight += weights[((const uint8_t *)text)[i]];
    }
    return weight;
}

static int append_piece(const char *text, size_t size, void *buffer) {
    buffer_append(buffer, text, size);
    return 0;
}

void json_append_to(Buffer *buffer, const json_t *value) {
    json_dump_callback(value, append_piece, buffer, JSON_COMPACT | JSON_ENCODE_ANY);
}

char *json_to_text(const json_t *value) {
    Buffer buffer = {0};
    json_append_to(&buffer, value);
    buffer_append(&buffer, "", 1);
    return (char *)buffer.bytes;
}

json_t *json_from_double(double value) {
    if (!isfinite(value)) {
        return json_null();
    }
    bool is_whole = value == floor(value) && fabs(value) < 0x1p53;
    return is_whole ? json_integer((json_int_t)value) : json_real(value);
}

json_t *json_from_hash(uint64_t hash) {
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    return json_string(digits);
}

json_t *json_from_time(int64_t milliseconds) {
    time_t seconds = milliseconds / 1000;
    struct tm parts;
    char text[32];
    if (!gmtime_r(&seconds, &parts) || !strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &parts)) {
        return json_null();
    }
    return json_sprintf("%s.%03dZ", text, (int)(milliseconds % 1000));
}

json_t *json_from_error(const Error *error) {
    return json_pack("{s:s, s:s}", "code", error_code_name(error->code), "message", error->message);
}

void json_to_error(const json_t *object, Error *error) {
    error_set(error, error_code_from_name(json_text_at(object, "code")), "%s",
              json_text_at(object, "message"));
}

const char *json_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

int64_t json_integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

double json_number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}
