// The small files that go with a file of heights. An import's query takes their text.
#pragma once

#include "common/base/error.h"

#include <jansson.h>

// Sets `prj`, `tfw`, `aux` and `hdr` from the files beside `path`, unless the query has a say in
// them. If its `legend` names a file, puts the colours of that in its place.
bool sidecars_add_to_query(const char *path, json_t *query, Error *error);
