#include "client-vr/floor/world/liaison.h"

#include "client-vr/world/program.h"
#include "common/base/clock.h"
#include "common/base/text.h"
#include "proto/floor_json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool liaison_open(Liaison *liaison, const LiaisonOptions *options, Error *error) {
    *liaison = (Liaison){.options = *options};
    char *name = text_format("Floor %s", options->id);
    liaison->link =
        (options->is_patient ? link_open_patiently : link_open)(&options->address, name, error);
    free(name);
    return liaison->link != NULL;
}

void liaison_close(Liaison *liaison) {
    if (liaison->link) {
        link_close(liaison->link);
    }
    news_free(&liaison->news);
    outbox_free(&liaison->outbox);
    json_decref(liaison->floors);
}

static const json_t *newest(const Liaison *liaison, const char *type) {
    return json_object_get(liaison->news.newest, type);
}

double liaison_water(const Liaison *liaison) {
    const json_t *level = json_object_get(newest(liaison, "state"), "water");
    return json_is_number(level) ? json_number_value(level) : NAN;
}

// Says each kind of trouble once, until a footfall gets through again.
static void take_answers(Liaison *liaison) {
    size_t i;
    json_t *answer;
    json_array_foreach(liaison->news.answers, i, answer) {
        Error error;
        int64_t saved = liaison->outbox.saved;
        if (outbox_answer(&liaison->outbox, answer, steady_seconds(), &error)) {
            liaison->last_refusal = liaison->outbox.saved > saved ? 0 : liaison->last_refusal;
        } else if (error.code != liaison->last_refusal) {
            liaison->last_refusal = error.code;
            say(error.code == ERROR_BUSY ? "footfalls are waiting: %s"
                                         : "a footfall was refused: %s",
                error.message);
        }
    }
}

static void greet(Liaison *liaison) {
    outbox_reconnect(&liaison->outbox);
    liaison->connection = liaison->news.connection;
    liaison->is_ready = false;
    liaison->has_said_offline = false;
    liaison->may_edit = strcmp(json_text_at(newest(liaison, "welcome"), "role"), "viewer") != 0;
    if (liaison->generation && liaison->generation != liaison->news.generation) {
        say("the world was replaced. Footfalls dropped: %d",
            outbox_wipe(&liaison->outbox, INFINITY));
        outbox_retire(&liaison->outbox, INT64_MAX);
        liaison->wipes++;
    }
    liaison->generation = liaison->news.generation;
    say("joined %s as the floor '%s'", liaison->options.address.world, liaison->options.id);
    if (!liaison->may_edit) {
        say("this link only lets it view: prints stay on the floor, and nobody else sees them");
    }
}

// The message says how long ago that was, so the two clocks need not agree.
static void heed_wipe(Liaison *liaison, const json_t *wiped) {
    if (!json_is_object(wiped)) {
        return;
    }
    double age = (json_number_at(liaison->floors, "now") - json_number_at(wiped, "time")) / 1000;
    int dropped = outbox_wipe(&liaison->outbox, steady_seconds() - age);
    if (dropped > 0) {
        say("footfalls dropped, as they came before a wipe: %d", dropped);
    }
    liaison->wipes += json_integer_at(wiped, "revision") != liaison->wiped_revision;
    liaison->wiped_revision = json_integer_at(wiped, "revision");
}

// So that the editor draws it at its true size.
static void declare_shape(Liaison *liaison) {
    const Floor *shape = &liaison->options.shape;
    link_send_on(liaison->link, liaison->connection,
                 json_pack("{s:s, s:I, s:s, s:{s:I, s:I, s:f}}", "type", "set_floor", "seq",
                           (json_int_t)++liaison->outbox.last_seq, "id", liaison->options.id,
                           "floor", "columns", (json_int_t)shape->columns, "rows",
                           (json_int_t)shape->rows, "tile", shape->tile));
}

static void tell_of_lost(Liaison *liaison) {
    if (liaison->outbox.lost > liaison->said_lost) {
        say("footfalls lost, as only the last %d are kept: %" PRId64, OUTBOX_MOST_FOOTFALLS,
            liaison->outbox.lost - liaison->said_lost);
        liaison->said_lost = liaison->outbox.lost;
    }
}

static void take_floors(Liaison *liaison, json_t *message) {
    json_decref(liaison->floors);
    liaison->floors = json_incref(message);
    const json_t *listed = floors_find(json_object_get(message, "floors"), liaison->options.id);
    const Floor *shape = &liaison->options.shape;
    Floor floor = floor_from_json(listed, &liaison->news.mirror->slots.grid);
    bool is_known = listed && floor.columns == shape->columns && floor.rows == shape->rows &&
                    floor.tile == shape->tile;
    floor.columns = shape->columns;
    floor.rows = shape->rows;
    floor.tile = shape->tile;
    liaison->floor = floor;
    liaison->is_placed = true;
    heed_wipe(liaison, json_object_get(listed, "wiped"));
    if (!liaison->is_ready && liaison->may_edit && !is_known) {
        declare_shape(liaison);
    }
    tell_of_lost(liaison);
    int waiting = outbox_unanswered_footfalls(&liaison->outbox);
    if (!liaison->is_ready && waiting > 0) {
        say("footfalls to catch up on: %d", waiting);
        liaison->is_catching_up = true;
    }
    liaison->is_ready = true;
}

static void note_absence(Liaison *liaison) {
    liaison->is_ready = false;
    if (!liaison->has_said_offline && liaison->news.loss.code) {
        liaison->has_said_offline = true;
        say("offline: %s. The floor keeps working, and sends its last %d footfalls on return, "
            "unless it is stopped first",
            liaison->news.loss.message, OUTBOX_MOST_FOOTFALLS);
    }
}

// A link that never opened the world is a mistake; one that stops doing so must not stop the show.
static bool bear_refusal(Liaison *liaison, const Error *cause) {
    liaison->is_ready = false;
    liaison->is_shut_out = liaison->options.is_patient && liaison->connection > 0;
    if (liaison->is_shut_out) {
        say("shut out of the world: %s. The floor works alone until it is started again",
            cause->message);
    }
    return liaison->is_shut_out;
}

bool liaison_listen(Liaison *liaison, Error *error) {
    if (liaison->is_shut_out) {
        return true;
    }
    bool is_alive = link_take(liaison->link, &liaison->news, error);
    take_answers(liaison);
    if (!is_alive) {
        return bear_refusal(liaison, error);
    }
    if (!liaison->news.online) {
        note_absence(liaison);
        return true;
    }
    if (liaison->connection != liaison->news.connection) {
        greet(liaison);
    }
    json_t *floors = json_object_get(liaison->news.newest, "floors");
    if (floors && floors != liaison->floors) {
        take_floors(liaison, floors);
    }
    liaison->is_catching_up &= outbox_unanswered_footfalls(&liaison->outbox) > 0;
    return true;
}

void liaison_send(Liaison *liaison) {
    json_t *request;
    while (liaison->is_ready && (request = outbox_next(&liaison->outbox, steady_seconds()))) {
        link_send_on(liaison->link, liaison->connection, request);
    }
}
