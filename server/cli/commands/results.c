#include "common/base/text.h"
#include "proto/files/draft.h"
#include "server/cli/command.h"
#include "server/cli/output.h"
#include "server/formats/study/tables.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool download(Target *world, const char *route, const char *path, Error *error) {
    Draft draft;
    if (!draft_open(&draft, path, error)) {
        return false;
    }
    Call call = {.method = "GET", .path = route, .download = draft.file};
    // The answer to a download is a JSON null, which needs no release.
    return draft_finish(&draft, target_call(world, &call, error), error);
}

static Status write_tables(Target *world, const char *folder, Error *error) {
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
        error_set(error, ERROR_STORAGE, "cannot make %s: %s", folder, strerror(errno));
        return STATUS_FAILED;
    }
    for (const StudyTable *table = study_tables; table->file_name; table++) {
        char *route = text_format("/study/%s", table->file_name);
        char *path = text_format("%s/%s", folder, table->file_name);
        bool is_written = download(world, route, path, error);
        if (is_written) {
            print_aside("Wrote %s", path);
        }
        free(route);
        free(path);
        if (!is_written) {
            return table == study_tables ? STATUS_FAILED : STATUS_PARTLY_DONE;
        }
    }
    return STATUS_DONE;
}

static void print_participants(const json_t *participants) {
    if (json_array_size(participants) == 0) {
        print_line("Nobody has taken part yet");
    }
    for (size_t i = 0; i < json_array_size(participants); i++) {
        const json_t *each = json_array_get(participants, i);
        char score[48] = "";
        if (json_is_number(json_object_get(each, "score"))) {
            snprintf(score, sizeof score, ", score %.1f m after %.0f s",
                     json_number_at(each, "score"), json_number_at(each, "seconds"));
        }
        char paused[48] = "";
        if (json_number_at(each, "paused") > 0) {
            snprintf(paused, sizeof paused, ", paused for %.0f s", json_number_at(each, "paused"));
        }
        print_line("%3" PRId64 "  %s: %s%s%s", json_integer_at(each, "id"),
                   json_text_at(each, "condition"), json_text_at(each, "phase"), score, paused);
    }
}

static Status run(const Invocation *invocation, Error *error) {
    Target *world = invocation->target;
    json_t *results = target_call(world, &(Call){.method = "GET", .path = "/study"}, error);
    if (!results) {
        return STATUS_FAILED;
    }
    Status status = invocation->operand_count > 1
                        ? write_tables(world, invocation->operands[1], error)
                        : STATUS_DONE;
    if (status == STATUS_DONE && invocation->wants_json) {
        print_json(results);
    } else if (status == STATUS_DONE) {
        print_participants(json_object_get(results, "participants"));
    }
    json_decref(results);
    return status;
}

const Command command_results = {
    .name = "results",
    .operands = "WORLD [DIR]",
    .summary = "Lists a study's participants, and writes its CSV files",
    .details = "With DIR, it writes scores.csv, gestures.csv and answers.csv there, in place of\n"
               "any that it holds.\n",
    .access = ACCESS_READ,
    .run = run,
};
