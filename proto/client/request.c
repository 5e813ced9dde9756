#include "proto/client/request.h"

#include "common/base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

static void append_percent_encoded(Buffer *buffer, const char *text) {
    for (const uint8_t *byte = (const uint8_t *)text; *byte; byte++) {
        bool is_plain = (*byte >= 'a' && *byte <= 'z') || (*byte >= 'A' && *byte <= 'Z') ||
                        (*byte >= '0' && *byte <= '9') || strchr("-_.~", *byte);
        char written[4];
        snprintf(written, sizeof written, is_plain ? "%c" : "%%%02X", *byte);
        append_text(buffer, written);
    }
}

static char *finish(Buffer *buffer) {
    buffer_append(buffer, "", 1);
    return (char *)buffer->bytes;
}

static char *path_with_query(const Call *call) {
    Buffer path = {0};
    append_text(&path, call->path);
    const char *separator = "?";
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)call->query, name, value) {
        append_text(&path, separator);
        append_percent_encoded(&path, name);
        append_text(&path, "=");
        append_percent_encoded(&path, json_string_value(value));
        separator = "&";
    }
    return finish(&path);
}

static char *header_lines(const Call *call, const char *token, int64_t size) {
    char *usual = text_format("Authorization: Bearer %s\r\n"
                              "Prefer: flags\r\n"
                              "Content-Type: application/%s\r\n"
                              "Content-Length: %" PRId64 "\r\n",
                              token, call->upload ? "octet-stream" : "json", size);
    Buffer lines = {0};
    append_text(&lines, usual);
    free(usual);
    if (call->author) {
        append_text(&lines, "Knoll-Name: ");
        append_percent_encoded(&lines, call->author);
        append_text(&lines, "\r\n");
    }
    return finish(&lines);
}

bool outgoing_request_make(OutgoingRequest *request, const Call *call, const char *token,
                           Error *error) {
    *request = (OutgoingRequest){.path = path_with_query(call), .file = call->upload};
    if (call->upload) {
        struct stat about;
        if (fstat(fileno(call->upload), &about) != 0 || fseek(call->upload, 0, SEEK_SET) != 0) {
            return fail(error, ERROR_STORAGE, "cannot read the file to send: %s", strerror(errno));
        }
        request->size = about.st_size;
    } else if (call->body) {
        json_append_to(&request->json, call->body);
        request->size = (int64_t)request->json.size;
    }
    request->headers = header_lines(call, token, request->size);
    return true;
}

void outgoing_request_free(OutgoingRequest *request) {
    free(request->path);
    free(request->headers);
    buffer_free(&request->json);
}

bool outgoing_request_read(OutgoingRequest *request, uint8_t *bytes, size_t size, Error *error) {
    if (!request->file) {
        memcpy(bytes, request->json.bytes + request->sent, size);
    } else if (fread(bytes, 1, size, request->file) != size) {
        return fail(error, ERROR_STORAGE, "cannot read the file to send: %s",
                    feof(request->file) ? "it has become shorter" : strerror(errno));
    }
    request->sent += (int64_t)size;
    return true;
}
