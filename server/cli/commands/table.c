#include "server/cli/command.h"

#include <string.h>

extern const Command command_serve, command_new, command_import, command_resample, command_info,
    command_apply, command_history, command_undo, command_redo, command_lock, command_unlock,
    command_route, command_track, command_routes, command_save_route, command_drop_route,
    command_road, command_script, command_export, command_invite, command_watch, command_verify,
    command_release, command_study, command_results, command_compact, command_backup,
    command_restore;

const Command *const commands[] = {
    &command_serve,
    &command_new,
    &command_import,
    &command_resample,
    &command_info,
    &command_apply,
    &command_history,
    &command_undo,
    &command_redo,
    &command_lock,
    &command_unlock,
    &command_route,
    &command_track,
    &command_routes,
    &command_save_route,
    &command_drop_route,
    &command_road,
    &command_script,
    &command_export,
    &command_invite,
    &command_watch,
    &command_verify,
    &command_release,
    &command_backup,
    &command_restore,
    &command_compact,
    &command_study,
    &command_results,
    NULL,
};

const Command *command_find(const char *name) {
    const Command *const *row = commands;
    while (*row && strcmp((*row)->name, name) != 0) {
        row++;
    }
    return *row;
}

const Param *command_flag(const Command *command, int index) {
    const Param *const tables[] = {command->params, command->own_params};
    for (int table = 0; table < 2; table++) {
        for (const Param *param = tables[table]; param && param->name; param++) {
            bool is_implied = command->implied && strcmp(param->name, command->implied) == 0;
            if (!is_implied && index-- == 0) {
                return param;
            }
        }
    }
    return NULL;
}
