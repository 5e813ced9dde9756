// Folding a world's old history into its base, and giving the space back.
#pragma once

#include "server/room/world/world.h"
#include "server/store/folding.h"

// Outside any transaction, and as the last use of the world before world_close(): its tiles may no
// longer load. It is all or nothing. Gives what folding_apply() does, and
// {bytes_before, bytes_after, revision, hash, notes}.
json_t *world_compact(World *world, const FoldRule *rule, const Progress *progress, Error *error);
