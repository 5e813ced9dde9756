// Answers kept under their requests' resend keys, in the same transaction as the requests' effects.
#pragma once

#include "proto/json.h"
#include "server/store/db.h"

// NULL if there is none, or the key is not set.
json_t *receipts_find(Db *db, const Digest *key);

// Does nothing if the key is not set.
void receipts_add(Db *db, const Digest *key, const json_t *answer);

// `time` is as log_time() gives it.
void receipts_drop_before(Db *db, int64_t time);
