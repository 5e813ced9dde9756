#include "client-vr/floor/world/outbox.h"

#include "common/base/memory.h"
#include "proto/op_json.h"

#include <string.h>

#define BUSY_PAUSE 1.0 // seconds

enum {
    MOST_IN_FLIGHT = 64
};

void outbox_free(Outbox *outbox) {
    free(outbox->letters);
    *outbox = (Outbox){0};
}

static void append(Outbox *outbox, Letter letter) {
    outbox->letters = memory_resize(outbox->letters, outbox->count + 1, sizeof letter);
    outbox->letters[outbox->count++] = letter;
}

static void remove_at(Outbox *outbox, int index) {
    Letter *letter = &outbox->letters[index];
    memmove(letter, letter + 1, (--outbox->count - index) * sizeof *letter);
}

static bool is_unanswered_footfall(const Letter *letter) {
    return !letter->is_end && letter->revision == 0;
}

int outbox_unanswered(const Outbox *outbox) {
    int count = 0;
    for (int i = 0; i < outbox->count; i++) {
        count += outbox->letters[i].revision == 0;
    }
    return count;
}

int outbox_unanswered_footfalls(const Outbox *outbox) {
    int count = 0;
    for (int i = 0; i < outbox->count; i++) {
        count += is_unanswered_footfall(&outbox->letters[i]);
    }
    return count;
}

// The ends of visits before it go too, or a floor that is offline for months would hoard them.
static void push_out_oldest(Outbox *outbox) {
    for (int i = 0; i < outbox->count;) {
        Letter letter = outbox->letters[i];
        if (letter.revision > 0) {
            i++;
            continue;
        }
        remove_at(outbox, i);
        if (!letter.is_end) {
            outbox->lost++;
            return;
        }
    }
}

void outbox_pass_time(Outbox *outbox, double time) {
    if (outbox->is_visiting && (time - outbox->last_movement >= VISIT_STILLNESS ||
                                time - outbox->began >= VISIT_LONGEST)) {
        append(outbox, (Letter){.is_end = true, .visit = outbox->visit, .is_placed = true});
        outbox->is_visiting = false;
    }
}

void outbox_add(Outbox *outbox, const Print *print, const Floor *floor, double time, double now) {
    outbox_pass_time(outbox, time);
    if (!outbox->is_visiting) {
        outbox->is_visiting = true;
        outbox->visit++;
        outbox->began = time;
    }
    outbox->last_movement = time;
    if (outbox_unanswered_footfalls(outbox) == OUTBOX_MOST_FOOTFALLS) {
        push_out_oldest(outbox);
    }
    append(outbox, (Letter){.visit = outbox->visit,
                            .print = *print,
                            .is_placed = floor != NULL,
                            .floor = floor ? *floor : (Floor){0},
                            .made = now});
}

void outbox_place(Outbox *outbox, const Floor *floor) {
    for (int i = outbox->count - 1; i >= 0; i--) {
        Letter *letter = &outbox->letters[i];
        if (!letter->is_placed && floor) {
            letter->is_placed = true;
            letter->floor = *floor;
        } else if (!letter->is_placed) {
            remove_at(outbox, i);
        }
    }
}

int outbox_wipe(Outbox *outbox, double moment) {
    int dropped = 0;
    for (int i = outbox->count - 1; i >= 0; i--) {
        const Letter *letter = &outbox->letters[i];
        if (is_unanswered_footfall(letter) && !letter->is_in_flight && letter->made < moment) {
            remove_at(outbox, i);
            dropped++;
        }
    }
    outbox->removals += dropped;
    return dropped;
}

void outbox_reconnect(Outbox *outbox) {
    for (int i = 0; i < outbox->count; i++) {
        outbox->letters[i].is_in_flight = false;
    }
}

static json_t *request_of(const Letter *letter) {
    json_t *request = json_pack("{s:s, s:I, s:I}", "type", letter->is_end ? "end" : "step", "seq",
                                (json_int_t)letter->seq, "stroke", (json_int_t)letter->visit);
    if (!letter->is_end) {
        Op op = print_as_op(&letter->print, &letter->floor);
        json_object_set_new(request, "op", op_to_json(&op));
        op_free(&op);
    }
    return request;
}

// A visit's end waits for its steps' answers, since one that is turned away must be sent again.
static Letter *first_due(const Outbox *outbox) {
    int in_flight = 0;
    for (int i = 0; i < outbox->count && in_flight < MOST_IN_FLIGHT; i++) {
        Letter *letter = &outbox->letters[i];
        if (letter->revision == 0 && !letter->is_in_flight) {
            return letter->is_placed && !(letter->is_end && in_flight > 0) ? letter : NULL;
        }
        in_flight += letter->is_in_flight;
    }
    return NULL;
}

json_t *outbox_next(Outbox *outbox, double now) {
    Letter *letter = now < outbox->paused_until ? NULL : first_due(outbox);
    if (!letter) {
        return NULL;
    }
    letter->seq = letter->seq ? letter->seq : ++outbox->last_seq;
    letter->is_in_flight = true;
    return request_of(letter);
}

static int find(const Outbox *outbox, int64_t seq) {
    for (int i = 0; seq > 0 && i < outbox->count; i++) {
        if (outbox->letters[i].seq == seq && outbox->letters[i].revision == 0) {
            return i;
        }
    }
    return -1;
}

static bool is_passing(ErrorCode code) {
    return code == ERROR_BUSY || code == ERROR_TOO_MANY || code == ERROR_STORAGE ||
           code == ERROR_UNAVAILABLE;
}

bool outbox_answer(Outbox *outbox, const json_t *answer, double now, Error *error) {
    int index = find(outbox, json_integer_at(answer, "seq"));
    if (index < 0) {
        return true;
    }
    Letter *letter = &outbox->letters[index];
    letter->is_in_flight = false;
    bool is_taken = strcmp(json_text_at(answer, "type"), "ack") == 0;
    if (!is_taken) {
        json_to_error(answer, error);
    }
    if (!is_taken && is_passing(error->code)) {
        error->code = ERROR_BUSY;
        outbox->paused_until = now + BUSY_PAUSE;
        return false;
    }
    if (letter->is_end) {
        remove_at(outbox, index);
        return true;
    }
    if (is_taken) {
        int64_t revision = json_integer_at(answer, "revision");
        letter->revision = revision > 0 ? revision : 1;
        outbox->saved++;
    } else {
        remove_at(outbox, index);
        outbox->refused++;
        outbox->removals++;
    }
    return is_taken;
}

// Answers come in order, so all that lie before an acknowledged revision are known.
bool outbox_is_in_doubt(const Outbox *outbox, int64_t revision) {
    bool is_any_in_flight = false;
    for (int i = 0; i < outbox->count; i++) {
        const Letter *letter = &outbox->letters[i];
        if (letter->revision >= revision) {
            return false;
        }
        is_any_in_flight |= letter->is_in_flight && !letter->is_end;
    }
    return is_any_in_flight;
}

void outbox_retire(Outbox *outbox, int64_t revision) {
    int kept = 0;
    for (int i = 0; i < outbox->count; i++) {
        const Letter *letter = &outbox->letters[i];
        if (letter->revision == 0 || letter->revision > revision) {
            outbox->letters[kept++] = *letter;
        }
    }
    outbox->count = kept;
}
