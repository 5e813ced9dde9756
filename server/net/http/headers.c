#include "server/net/http/headers.h"

#include "common/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_QUERY_FIELD = 4096
};

const char *headers_method(struct lws *wsi) {
    char *path;
    int length;
    switch (lws_http_get_uri_and_method(wsi, &path, &length)) {
    case LWSHUMETH_GET:
        return "GET";
    case LWSHUMETH_HEAD:
        return "HEAD";
    case LWSHUMETH_POST:
        return "POST";
    case LWSHUMETH_PUT:
        return "PUT";
    case LWSHUMETH_DELETE:
        return "DELETE";
    case LWSHUMETH_PATCH:
        return "PATCH";
    default:
        return "OPTIONS";
    }
}

const char *headers_path(struct lws *wsi) {
    char *path = NULL;
    int length;
    return lws_http_get_uri_and_method(wsi, &path, &length) >= 0 && path ? path : "";
}

const char *headers_api_path(struct lws *wsi) {
    const char *path = headers_path(wsi);
    bool is_api = strncmp(path, API_PREFIX "/", strlen(API_PREFIX "/")) == 0;
    return is_api ? path + strlen(API_PREFIX) : NULL;
}

// Empty if it was not sent. One too long to hold becomes "?", which matches nothing.
static void copy_header(struct lws *wsi, enum lws_token_indexes header, char text[HEADER_SIZE]) {
    text[0] = '\0';
    if (lws_hdr_copy(wsi, text, HEADER_SIZE, header) < 0) {
        text_copy(text, HEADER_SIZE, "?");
    }
}

// `name` is in lower case and ends with a colon, as the library keeps it.
static bool copy_custom_header(struct lws *wsi, const char *name, char text[HEADER_SIZE],
                               Error *error) {
    int name_length = (int)strlen(name);
    if (lws_hdr_custom_length(wsi, name, name_length) > 0 &&
        lws_hdr_custom_copy(wsi, text, HEADER_SIZE, name, name_length) < 0) {
        return fail(error, ERROR_INVALID, "the header '%.*s' is longer than %d bytes",
                    name_length - 1, name, HEADER_SIZE - 1);
    }
    return true;
}

bool headers_check_site(struct lws *wsi, const Site *site, Error *error) {
    // libwebsockets ends the request's first line at an encoded line end too. The options after it
    // are lost, along with the version and perhaps the Host.
    if (lws_hdr_total_length(wsi, WSI_TOKEN_HTTP) == 0) {
        return fail(
            error, ERROR_INVALID,
            "the address holds a line end (%%0A or %%0D): put an option's text on one line");
    }
    char host[HEADER_SIZE];
    char origin[HEADER_SIZE];
    copy_header(wsi, WSI_TOKEN_HOST, host);
    copy_header(wsi, WSI_TOKEN_ORIGIN, origin);
    return site_check(site, host, origin, error);
}

bool headers_have_length(struct lws *wsi) {
    return lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH) > 0;
}

bool headers_body_size(struct lws *wsi, int64_t *size, Error *error) {
    *size = 0;
    if (lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING) > 0) {
        return fail(error, ERROR_LENGTH_REQUIRED,
                    "send the body with a Content-Length, not in chunks");
    }
    char length[HEADER_SIZE];
    copy_header(wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH, length);
    return !length[0] || text_to_count(length, size) ||
           fail(error, ERROR_INVALID, "Content-Length is not a number");
}

bool headers_expect_continue(struct lws *wsi) {
    char expectation[HEADER_SIZE];
    copy_header(wsi, WSI_TOKEN_HTTP_EXPECT, expectation);
    return strcasecmp(expectation, "100-continue") == 0;
}

bool headers_accept_gzip(struct lws *wsi) {
    char codings[HEADER_SIZE];
    copy_header(wsi, WSI_TOKEN_HTTP_ACCEPT_ENCODING, codings);
    const char *rest = strcasestr(codings, "gzip");
    if (!rest) {
        return false;
    }
    // A weight of 0, as in "gzip;q=0.0", is a refusal.
    rest += strlen("gzip");
    size_t length = strcspn(rest, ",");
    return !memchr(rest, '=', length) || strcspn(rest, "123456789") < length;
}

static bool read_query(struct lws *wsi, json_t *query, Error *error) {
    for (int i = 0; lws_hdr_fragment_length(wsi, WSI_TOKEN_HTTP_URI_ARGS, i) > 0; i++) {
        char field[MAX_QUERY_FIELD];
        if (lws_hdr_copy_fragment(wsi, field, sizeof field, WSI_TOKEN_HTTP_URI_ARGS, i) < 0) {
            return fail(error, ERROR_INVALID, "an option in the address is too long");
        }
        if (strcmp(field, "/") == 0) {
            continue; // what libwebsockets makes of a "?" with nothing after it
        }
        text_make_printable(field);
        char *value = field + strcspn(field, "=");
        if (*value) {
            *value++ = '\0';
        }
        json_object_set_new(query, field, json_string(value));
    }
    return true;
}

void headers_read_token(struct lws *wsi, char token[HEADER_SIZE]) {
    char authorization[HEADER_SIZE];
    copy_header(wsi, WSI_TOKEN_HTTP_AUTHORIZATION, authorization);
    if (strncasecmp(authorization, "Bearer ", strlen("Bearer ")) == 0) {
        const char *rest = authorization + strlen("Bearer ");
        text_copy(token, HEADER_SIZE, rest + strspn(rest, " "));
    }
}

// A name may come percent-encoded, since many clients can send only ASCII in a header. A sign that
// begins no such code stands for itself. lws_urldecode() would drop a last "%", and turn "+" into a
// space.
static void decode_name(char name[HEADER_SIZE]) {
    char decoded[HEADER_SIZE] = "";
    char *end = decoded;
    for (const char *at = name; *at; at++, end++) {
        *end = *at;
        if (*at == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2])) {
            *end = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
    }
    text_copy(name, HEADER_SIZE, decoded);
}

bool headers_fill_request(struct lws *wsi, const Site *site, Request *request, Error *error) {
    const char *method = headers_method(wsi);
    text_copy(request->method, sizeof request->method,
              strcmp(method, "HEAD") == 0 ? "GET" : method);
    text_copy(request->path, sizeof request->path, headers_api_path(wsi));
    headers_read_token(wsi, request->token);

    char host[HEADER_SIZE];
    copy_header(wsi, WSI_TOKEN_HOST, host);
    char *url = site_url(site, host);
    text_copy(request->site, sizeof request->site, url);
    free(url);

    char preferences[HEADER_SIZE] = "";
    copy_custom_header(wsi, "prefer:", preferences, &(Error){0});
    request->prefers_flags = strstr(preferences, "flags") != NULL;

    bool is_read = read_query(wsi, request->query, error) &&
                   copy_custom_header(wsi, "idempotency-key:", request->idempotency_key, error) &&
                   copy_custom_header(wsi, "knoll-person:", request->person, error) &&
                   copy_custom_header(wsi, "knoll-name:", request->name, error);
    decode_name(request->name);
    return is_read;
}
