// The API's routes, and their handlers.
#pragma once

#include "server/api/api.h"

typedef enum {
    SCOPE_PUBLIC,
    SCOPE_TOKEN,  // the handler sees for itself what the token opens
    SCOPE_SERVER, // the server's token alone
    SCOPE_WORLD,  // a role in the world, which is held open for the handler
    SCOPE_JOB,    // the same, but with the server's token the world need not exist yet
} Scope;

// Either answers the request, now or later, and returns true; or returns false with the error.
typedef bool Handler(Request *request, Error *error);

struct Endpoint {
    const char *method;
    const char *pattern; // '*' stands for a world's name, '#' for a number, and '$' for a name
    Handler *handler;
    Scope scope;
    Role role;
    bool is_brief;        // it is no reason to keep the world open afterwards
    int upload_megabytes; // if the body is a file and not JSON: the most that it may be
};

// Ends with a zeroed row.
extern const Endpoint endpoints[];

#define SOCKET_PATTERN "/worlds/*/socket"

Handler handle_list_worlds;
Handler handle_info, handle_new, handle_import, handle_resample;
Handler handle_duplicate, handle_rename, handle_delete, handle_restore, handle_purge,
    handle_release;
Handler handle_upload, handle_import_preview;
Handler handle_inlay_preview, handle_inlay;
Handler handle_script_examples, handle_script, handle_describe_layouts, handle_layout;
Handler handle_describe_ops, handle_op, handle_batch, handle_entry;
Handler handle_describe_models, handle_list_scenery, handle_list_scenery_groups;
Handler handle_read_scenery;
Handler handle_undo, handle_redo, handle_lock, handle_unlock;
Handler handle_history, handle_authors, handle_verify, handle_cancel_work;
Handler handle_compact, handle_backup, handle_put_file;
Handler handle_marks, handle_group, handle_ungroup, handle_lock_region, handle_unlock_region;
Handler handle_checkpoint, handle_remove_checkpoint;
Handler handle_thumbnail, handle_preview, handle_checkpoint_tiles;
Handler handle_mesh, handle_meshes;
Handler handle_design_road;
Handler handle_stamp;
Handler handle_route, handle_reach, handle_points, handle_track, handle_zones;
Handler handle_saved_routes, handle_saved_route, handle_save_route, handle_drop_route;
Handler handle_export, handle_job, handle_cancel_job, handle_job_result, handle_apply_job;
Handler handle_floors, handle_floor, handle_set_floor, handle_drop_floor, handle_wipe_floor;
Handler handle_markers, handle_add_marker, handle_change_marker, handle_drop_marker;
Handler handle_target, handle_set_target, handle_drop_target;
Handler handle_set_up_study, handle_study_results;
Handler handle_enrol, handle_start_clock, handle_stop_clock, handle_answer, handle_finish;
Handler handle_withdraw;
Handler handle_invite, handle_list_invites, handle_revoke;

// The job in the request's path, if the caller may see it.
Job *job_of_request(const Request *request, Error *error);

// As a Handler: these make an entry of what a job of their kind has prepared.
bool apply_inlay(Request *request, const Job *job, Error *error);
bool apply_script(Request *request, const Job *job, Error *error);

// If the request is a repeat, answers it with the job that it made before.
bool answer_if_job_is_resent(Request *request);

// Takes over the job, queues it, and answers 202.
bool answer_with_new_job(Request *request, Job *job, Error *error);
