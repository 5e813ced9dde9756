#pragma once

#include "common/base/param.h"
#include "server/store/folding.h"

extern const Param fold_params[];

// It passes over `dry_run`.
bool fold_rule_from_json(const json_t *options, FoldRule *rule, Error *error);
