// One call of the API and its answer, whatever carried it. On the loop's thread.
#pragma once

#include "server/api/access.h"
#include "server/jobs/lane.h"

typedef struct Api Api;
typedef struct Endpoint Endpoint;

enum {
    HEADER_SIZE = 256
};

typedef struct Request Request;
struct Request {
    // The carrier fills these in. Texts that were not sent stay empty.
    char method[8];
    char path[HEADER_SIZE]; // after /api/v1
    json_t *query;          // an object of strings
    char token[HEADER_SIZE];
    char person[HEADER_SIZE];
    char name[HEADER_SIZE];
    char idempotency_key[HEADER_SIZE];
    char site[HEADER_SIZE]; // how the asker reaches this server, for links
    bool is_local;
    bool prefers_flags; // see flags.h
    Buffer body;
    int upload; // the body as a file, where the endpoint takes one; else -1
    void (*on_answer)(Request *request);
    // Optional: the token has proved good. It may be called twice, and may refuse the request.
    bool (*on_verified)(Request *request, Error *error);
    void *carrier;

    // The answer: JSON, bytes, or else a file.
    int status;
    json_t *json;
    Buffer bytes;
    int file;
    const char *media_type;
    bool is_lasting; // these bytes are all that this address will ever give, so they may be cached
    char file_name[HEADER_SIZE];

    // For handlers.
    Api *api;
    const Endpoint *endpoint;
    char world[NAME_SIZE];
    char label[HEADER_SIZE]; // the world's name for people; a file's may be any text
    int64_t id;              // from the path
    char key[HEADER_SIZE];   // the same, where it is a name
    Caller caller;
    Hold hold;
    json_t *input;     // the parsed body
    Progress progress; // cancelled once the answer is no longer wanted
    bool is_pending;

    bool is_verified; // its token has proved good
    void (*on_vetted)(Request *request, const Error *refusal_or_null);
    struct {
        bool is_counted;
        Digest link;
        size_t bytes;
        LIST_ENTRY(Request) next;
    } allowance;
};

Request *request_new(void);

// If it is still being worked on, it is cancelled, `on_answer` is not called, and it is freed
// later.
void request_free(Request *request);

// Each of these ends a handler's use of the request. This one takes over `json`.
void request_answer(Request *request, int status, json_t *json);
void request_refuse(Request *request, const Error *error);

// Takes over the descriptor.
void request_answer_file(Request *request, int file, const char *media_type, const char *extension);

// Takes over the bytes.
void request_answer_bytes(Request *request, Buffer bytes, const char *media_type);

// The token's digest; but one for all tokens that have not proved good, since anyone can make
// those.
Digest request_link(const Request *request);

Author request_author(const Request *request);

// The work waits for its asker's turn.
void request_add_to_lane(const Request *request, Lane *lane, LaneWork *work);

// Put it first in a struct that holds the task's inputs.
typedef struct {
    RoomTask task;
    int status; // of a success; 0 for 200
    Request *request;
} RequestTask;

// Gives the room a copy of that struct, of `size` bytes, and answers the request with its result.
void request_submit(Request *request, const RequestTask *task, size_t size);

// With a task's answer or its error.
void request_answer_task(Request *request, int status, const RoomTask *task);

// What makes a repeat of this request take effect once; not set unless it has an Idempotency-Key.
Digest request_resend_key(const Request *request);

// Reads the query as the fields of a table into `fields`, an object.
bool request_query_fields(const Request *request, const Param *params, json_t *fields,
                          Error *error);

// Reads into `values` those of the query's fields that are in a table, and takes them out of it.
bool request_take_query(Request *request, const Param *params, void *values, Error *error);

int status_of_error(ErrorCode code);

// {error: {code, message}}
json_t *error_body(const Error *error);
