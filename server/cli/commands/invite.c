#include "server/cli/command.h"
#include "server/cli/output.h"
#include "server/store/invites.h"

static Status run(const Invocation *invocation, Error *error) {
    Call call = {.method = "POST", .path = "/invites", .body = invocation->options};
    json_t *invite = target_call(invocation->target, &call, error);
    if (!invite) {
        return STATUS_FAILED;
    }
    if (invocation->wants_json) {
        print_json(invite);
    } else {
        print_line("%s", json_text_at(invite, "url"));
    }
    if (!target_is_served(invocation->target)) {
        print_aside("Note: once the world is served, put the server's address in front of that");
    }
    json_decref(invite);
    return STATUS_DONE;
}

static const Param params[] = {
    {.name = "role",
     .type = PARAM_CHOICE,
     .choices = role_names,
     .required = true,
     .help = "What the link allows"},
    {.name = "name",
     .type = PARAM_TEXT,
     .unit = "NAME",
     .help = "Whom it is for; their edits bear this name"},
    {.name = "expires",
     .unit = "WHEN",
     .type = PARAM_TEXT,
     .help = "When it stops working: a span (90m, 7d) or a date"},
    {0},
};

const Command command_invite = {
    .name = "invite",
    .operands = "WORLD",
    .summary = "Prints a new link that opens this world alone",
    .details = "A viewer may look, route and export. An editor may also edit and undo. An owner\n"
               "may also invite. The link cannot be shown again.\n",
    .params = params,
    .access = ACCESS_WRITE,
    .run = run,
};
