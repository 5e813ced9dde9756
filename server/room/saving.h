// A room's commit, and who is told how it went: the log, the metrics, and those who edit.
#pragma once

#include "server/room/desk.h"

// As world_commit(). A failure with edits in it is the room's trouble until a revision is saved.
bool saving_commit(Desk *desk, World *world, bool has_edits, Error *error);
