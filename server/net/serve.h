#pragma once

#include "server/report/journal.h"

typedef struct {
    const char *folder;     // of NAME.knoll files; made if need be, and given a demo if it has none
    const char *listen;     // HOST:PORT; port 0 picks a free one
    const char *public_url; // how others reach it, such as https://terrain.example; or NULL
    const char *token;      // the server's; with NULL, one is made and kept in the folder
    bool is_node;           // of a cluster, where a demo on each would share a name
    const char *metrics_token; // one that opens /metrics alone; or NULL
    Level log_level;
    double idle; // seconds after which a world that nobody uses is closed; 0 for never
} ServeOptions;

// Prints the link to open, and serves until SIGTERM or SIGINT.
bool serve(const ServeOptions *options, Error *error);
