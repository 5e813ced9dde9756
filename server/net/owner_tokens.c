#include "server/net/owner_tokens.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Digests, one after another.
#define HASHES_FILE ".owner-hashes"
#define HANDOVER_FILE ".owner-token"

// It goes into links and headers as it is.
static bool check_token(const char *token, Error *error) {
    size_t length = strspn(token, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                  "0123456789-._~+/=");
    if (length >= TOKEN_SIZE || token[length] != '\0') {
        return fail(
            error, ERROR_INVALID,
            "the token in KNOLL_TOKEN must be 1 to %d letters, digits and signs from -._~+/=",
            TOKEN_SIZE - 1);
    }
    return true;
}

static void add(ServerTokens *known, Digest digest) {
    known->digests = memory_grow(known->digests, known->count, sizeof digest);
    known->digests[known->count++] = digest;
}

static int open_private(const char *folder, const char *name, int flags) {
    char *path = text_format("%s/%s", folder, name);
    int file = open(path, flags | O_CREAT | O_CLOEXEC, 0600);
    free(path);
    return file;
}

static bool read_hashes(int file, ServerTokens *known) {
    Digest digest;
    ssize_t length;
    while ((length = read(file, &digest, sizeof digest)) == sizeof digest) {
        add(known, digest);
    }
    return length >= 0;
}

static bool hand_over(const char *folder, const char *token) {
    int file = open_private(folder, HANDOVER_FILE, O_WRONLY | O_TRUNC);
    bool is_written = file >= 0 && dprintf(file, "%s\n", token) > 0 && fsync(file) == 0;
    if (file >= 0) {
        close(file);
    }
    return is_written;
}

// It goes over any part of a digest that a crash has left at the end.
static bool keep_hash(int file, ServerTokens *known, const char *token) {
    Digest digest = digest_of(token);
    off_t end = known->count * (off_t)sizeof digest;
    add(known, digest);
    return pwrite(file, &digest, sizeof digest, end) == sizeof digest && fsync(file) == 0;
}

static bool load_and_add(OwnerTokens *tokens, int file, const char *folder, bool can_show) {
    if (!read_hashes(file, &tokens->known)) {
        return false;
    }
    bool is_first = tokens->known.count == 0;
    if (can_show) {
        secret_make(tokens->shown);
        // On a full disk the server must still start. The new token then lasts until it stops.
        return keep_hash(file, &tokens->known, tokens->shown) || !is_first;
    }
    char token[SECRET_SIZE];
    secret_make(token);
    return !is_first || (hand_over(folder, token) && keep_hash(file, &tokens->known, token));
}

bool owner_tokens_load(OwnerTokens *tokens, const char *folder, const char *given, bool can_show,
                       Error *error) {
    *tokens = (OwnerTokens){0};
    if (given && *given) {
        text_copy(tokens->shown, TOKEN_SIZE, given);
        add(&tokens->known, digest_of(given));
        return check_token(given, error);
    }
    int file = open_private(folder, HASHES_FILE, O_RDWR);
    bool is_ready =
        (file >= 0 && load_and_add(tokens, file, folder, can_show)) ||
        fail(error, ERROR_STORAGE, "%s/" HASHES_FILE " cannot be kept: %s; or set KNOLL_TOKEN",
             folder, strerror(errno));
    if (file >= 0) {
        close(file);
    }
    return is_ready;
}
