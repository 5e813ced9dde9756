#include "server/api/allowance.h"

#include "server/api/endpoints.h"

enum {
    MAX_REQUESTS = 256,
    MAX_UPLOADS = 16,
    MAX_MEGABYTES = 256,
};

typedef struct {
    int requests, uploads;
    size_t bytes;
} Usage;

static bool is_upload(const Request *request) {
    return request->endpoint->upload_megabytes > 0;
}

static Usage usage_beside(const Request *request) {
    Digest link = request_link(request);
    Usage usage = {0};
    const Request *other;
    LIST_FOREACH(other, &request->api->counted, allowance.next) {
        if (other != request && digest_equal(&other->allowance.link, &link)) {
            usage.requests++;
            usage.uploads += is_upload(other);
            usage.bytes += other->allowance.bytes;
        }
    }
    return usage;
}

bool allowance_enter(Request *request, Error *error) {
    if (request->allowance.is_counted || request->caller.is_server) {
        return true;
    }
    Usage usage = usage_beside(request);
    if (usage.requests >= MAX_REQUESTS) {
        return fail(error, ERROR_TOO_MANY,
                    "a link may have %d requests under way; let some be answered first",
                    MAX_REQUESTS);
    }
    if (is_upload(request) && usage.uploads >= MAX_UPLOADS) {
        return fail(error, ERROR_TOO_MANY,
                    "a link may have %d uploads under way; let some be answered first",
                    MAX_UPLOADS);
    }
    request->allowance.is_counted = true;
    request->allowance.link = request_link(request);
    LIST_INSERT_HEAD(&request->api->counted, request, allowance.next);
    return true;
}

bool allowance_take(Request *request, size_t bytes, Error *error) {
    if (!request->allowance.is_counted) {
        return true;
    }
    // A request on its own is held to the limits of its route alone.
    size_t beside = usage_beside(request).bytes;
    if (beside > 0 && beside + request->allowance.bytes + bytes > (size_t)MAX_MEGABYTES << 20) {
        return fail(error, ERROR_TOO_MANY,
                    "a link's requests and answers may hold %d MB; let some be answered first",
                    MAX_MEGABYTES);
    }
    request->allowance.bytes += bytes;
    return true;
}

void allowance_leave(Request *request) {
    if (request->allowance.is_counted) {
        LIST_REMOVE(request, allowance.next);
    }
}
