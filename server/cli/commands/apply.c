#include "proto/grid_json.h"
#include "proto/op_json.h"
#include "proto/text/lines.h"
#include "server/cli/help.h"
#include "server/cli/images.h"
#include "server/cli/output.h"
#include "server/cli/work.h"

#include <inttypes.h>
#include <string.h>

enum {
    MAX_BATCH_BYTES = 999000, // leaves room for the wrapping, within the API's 1 MB
    MAX_BATCH_OPS = 500,      // so that progress shows, and other people's edits get their turn
};

typedef struct {
    json_t *ops;
    int64_t line_numbers[MAX_BATCH_OPS];
} Batch;

// The operations to apply.
typedef struct {
    Buffer text;
    int64_t count;
    json_t *images;
} Script;

static json_t *parse_line(const Script *script, const LineReader *line, Error *error) {
    json_t *op = json_parse(line->bytes, line->size, error);
    images_replace_path(script->images, op);
    return op;
}

// With the comma after it.
static size_t size_in_batch(const json_t *op) {
    return json_dumpb(op, NULL, 0, JSON_COMPACT) + 1;
}

static bool check_line(const Script *script, const LineReader *line, const Grid *grid,
                       Error *error) {
    if (line->bytes[0] != '{') {
        return fail(error, ERROR_INVALID, "each line must be one JSON object, {\"op\": ...}");
    }
    json_t *object = parse_line(script, line, error);
    Op op = {0};
    bool is_good = object && op_from_json(object, OP_NEWEST, grid, &op, error) &&
                   (size_in_batch(object) <= MAX_BATCH_BYTES ||
                    fail(error, ERROR_TOO_LARGE, "the operation is over 1 MB; split it"));
    op_free(&op);
    json_decref(object);
    return is_good;
}

static bool check_lines(Target *target, Script *script, Error *error) {
    json_t *world = target_describe(target, error);
    Grid grid;
    bool has_grid = world && grid_from_json(world, &grid, error);
    json_decref(world);
    for (LineReader line = {.text = &script->text}; has_grid && lines_next(&line);
         script->count++) {
        if (!check_line(script, &line, &grid, error)) {
            error_prefix(error, "line %" PRId64 ": ", line.number);
            return false;
        }
    }
    return has_grid;
}

// Takes as many of the checked lines as fit, which is at least one.
static void fill_batch(Batch *batch, const Script *script, LineReader *reader) {
    size_t bytes = 0;
    LineReader line = *reader;
    for (int count = 0; count < MAX_BATCH_OPS && lines_next(&line); count++) {
        json_t *op = parse_line(script, &line, &(Error){0});
        bytes += size_in_batch(op);
        if (bytes > MAX_BATCH_BYTES) {
            json_decref(op);
            return;
        }
        json_array_append_new(batch->ops, op);
        batch->line_numbers[count] = line.number;
        *reader = line;
    }
}

// Makes the batch what is left of it, if the server has ended it early for the sake of others.
static bool take_rest(Batch *batch, size_t done, const Error *error) {
    if (done == 0 || error->code != ERROR_TOO_MANY) {
        return false;
    }
    for (size_t i = 0; i < done; i++) {
        json_array_remove(batch->ops, 0);
    }
    memmove(batch->line_numbers, batch->line_numbers + done,
            json_array_size(batch->ops) * sizeof *batch->line_numbers);
    return true;
}

// It leaves in the batch what is to be sent again.
static bool send_batch(const Invocation *invocation, Batch *batch, json_t *applied, Error *error) {
    json_t *body = json_pack("{s:O}", "ops", batch->ops);
    Call call = {
        .method = "POST", .path = "/batch", .body = body, .author = invocation_author(invocation)};
    json_t *answer = target_call(invocation->target, &call, error);
    size_t done = json_array_size(json_object_get(answer, "applied"));
    bool is_whole = done >= json_array_size(batch->ops);
    json_array_extend(applied, json_object_get(answer, "applied"));
    if (!is_whole && answer) {
        json_to_error(json_object_get(answer, "error"), error);
    }
    json_decref(answer);
    json_decref(body);
    if (is_whole) {
        json_array_clear(batch->ops);
        return true;
    }
    if (take_rest(batch, done, error)) {
        return true;
    }
    if (error->code == ERROR_UNAVAILABLE) {
        error_prefix(error, "see the history for what became of line %" PRId64 " onward: ",
                     batch->line_numbers[done]);
    } else {
        error_prefix(error, "line %" PRId64 ": ", batch->line_numbers[done]);
    }
    return false;
}

static bool send_lines(const Invocation *invocation, const Script *script, json_t *applied,
                       Error *error) {
    LineReader reader = {.text = &script->text};
    bool is_going = true;
    work_catch_interrupts();
    work_begin("Applying");
    Batch batch = {.ops = json_array()};
    while (is_going && (int64_t)json_array_size(applied) < script->count) {
        if (json_array_size(batch.ops) == 0) {
            fill_batch(&batch, script, &reader);
        }
        double fraction = (double)json_array_size(applied) / (double)script->count;
        is_going = progress_report(work_progress(), fraction, error) &&
                   send_batch(invocation, &batch, applied, error);
    }
    json_decref(batch.ops);
    work_end();
    return is_going;
}

static void print_applied(const Invocation *invocation, const json_t *applied) {
    size_t count = json_array_size(applied);
    const json_t *last = json_array_get(applied, count - 1);
    if (invocation->wants_json) {
        print_json(applied);
    } else if (count == 0) {
        print_line("There are no operations to apply");
    } else if (count == 1) {
        print_line("Applied 1 operation as entry %" PRId64 "; revision %" PRId64,
                   json_integer_at(last, "id"), json_integer_at(last, "revision"));
    } else {
        print_line("Applied %zu operations, from entry %" PRId64 " to entry %" PRId64
                   "; revision %" PRId64,
                   count, json_integer_at(json_array_get(applied, 0), "id"),
                   json_integer_at(last, "id"), json_integer_at(last, "revision"));
    }
}

static Status run(const Invocation *invocation, Error *error) {
    Script script = {.images = json_object()};
    json_t *applied = json_array();
    bool is_done = lines_load(invocation->operands[1], &script.text, error) &&
                   check_lines(invocation->target, &script, error) &&
                   images_upload(script.images, invocation->target, error) &&
                   send_lines(invocation, &script, applied, error);
    size_t done = json_array_size(applied);
    if (is_done || done > 0) {
        print_applied(invocation, applied);
    }
    if (!is_done && done > 0) {
        error_prefix(error, "stopped after %zu of %" PRId64 " operations: ", done, script.count);
    }
    json_decref(applied);
    json_decref(script.images);
    buffer_free(&script.text);
    return is_done ? STATUS_DONE : done > 0 ? STATUS_PARTLY_DONE : STATUS_FAILED;
}

static void print_operations(void) {
    for (const OpType *const *row = op_types; *row; row++) {
        if (op_type_find((*row)->name, OP_NEWEST) == *row) {
            printf("\n\"op\": \"%s\". %s.\n", (*row)->name, (*row)->summary);
            for (const Param *param = (*row)->params; param->name; param++) {
                help_print_param(param->name, param);
            }
        }
    }
}

static const Param own_params[] = {
    AUTHOR_FLAG,
    {0},
};

const Command command_apply = {
    .name = "apply",
    .operands = "WORLD FILE|-",
    .summary = "Applies operations from a file, or from stdin",
    .details = "Each line is one JSON object, and becomes its own history entry:\n\n"
               "  {\"op\": \"raise\", \"at\": [[200, 300]], \"outer\": 80, \"amount\": 25}\n\n"
               "If a line is malformed, nothing is applied. If the world refuses one, as when it\n"
               "would cross the height bounds, those before it stay and the exit status is 3.\n",
    .print_more_help = print_operations,
    .own_params = own_params,
    .access = ACCESS_WRITE,
    .run = run,
};
