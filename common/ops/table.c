#include "common/ops/op.h"

// A row here, and a file that defines the name, are all that a new operation needs.
#define EACH_OP(ROW)                                                                               \
    ROW(op_raise)                                                                                  \
    ROW(op_level)                                                                                  \
    ROW(op_smooth)                                                                                 \
    ROW(op_sharpen)                                                                                \
    ROW(op_noise)                                                                                  \
    ROW(op_terrace)                                                                                \
    ROW(op_ramp)                                                                                   \
    ROW(op_road)                                                                                   \
    ROW(op_mountain)                                                                               \
    ROW(op_stamp)                                                                                  \
    ROW(op_inlay)                                                                                  \
    ROW(op_paint)                                                                                  \
    ROW(op_pull)                                                                                   \
    ROW(op_push)                                                                                   \
    ROW(op_carry)                                                                                  \
    ROW(op_settle)                                                                                 \
    ROW(op_footstep)                                                                               \
    ROW(op_wipe)                                                                                   \
    ROW(op_refill)                                                                                 \
    ROW(op_erode)                                                                                  \
    ROW(op_generate)                                                                               \
    ROW(op_place)                                                                                  \
    ROW(op_plant)                                                                                  \
    ROW(op_replant)                                                                                \
    ROW(op_erase)                                                                                  \
    ROW(op_move)                                                                                   \
    ROW(op_regrow)                                                                                 \
    ROW(op_restore)                                                                                \
    ROW(op_water)                                                                                  \
    ROW(op_bounds)

#define DECLARE(name) extern const OpType name;
#define LIST(name) &(name),

EACH_OP(DECLARE)

const OpType *const op_types[] = {EACH_OP(LIST) NULL};
