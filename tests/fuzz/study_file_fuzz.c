// Any bytes as a study file. A plan that is accepted passes the server's check unchanged.
#include "server/cli/study_file.h"
#include "server/formats/study/plan.h"
#include "tests/fuzz/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = {0};
    buffer_append(&text, data, size);
    StudyFile file;
    Error error = {0};
    if (study_file_read(&text, &file, &error)) {
        json_t *again = study_plan_check(file.plan, &error);
        assert(json_equal(again, file.plan));
        json_decref(again);
    } else {
        assert(error.message[0]);
    }
    study_file_free(&file);
    buffer_free(&text);
    return 0;
}
