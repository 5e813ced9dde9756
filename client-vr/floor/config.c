#include "client-vr/floor/config_sections.h"
#include "client-vr/floor/sound/wiring.h"
#include "common/base/text.h"
#include "common/terrain/floor.h"
#include "proto/params_json.h"
#include "proto/text/lines.h"
#include "proto/text/setting.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Config *config;
    const ConfigSection *section; // of the last heading
    void *values;                 // in the config
    json_t *object;               // what has been given for them
    json_t *objects;              // by section
    int64_t output_lines[CONFIG_MOST_OUTPUTS];
} Reader;

static bool refuse_heading(const char *name, Error *error) {
    char known[200] = "";
    for (const ConfigSection *section = config_sections; section->name; section++) {
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, " [%s]", section->name);
    }
    return fail(error, ERROR_INVALID, "[%.40s] is not a heading; those are%s", name, known);
}

static bool open_section(Reader *reader, const IniLine *heading, Error *error) {
    Config *config = reader->config;
    const ConfigSection *section = config_sections;
    while (section->name && strcmp(section->name, heading->name) != 0) {
        section++;
    }
    if (!section->name) {
        return refuse_heading(heading->name, error);
    }
    reader->section = section;
    reader->values = (char *)config + section->offset;
    if (section->repeats) {
        if (config->output_count == CONFIG_MOST_OUTPUTS) {
            return fail(error, ERROR_INVALID, "there are at most %d outputs", CONFIG_MOST_OUTPUTS);
        }
        reader->output_lines[config->output_count] = heading->number;
        reader->values = &config->outputs[config->output_count++];
        params_reset(section->params, reader->values);
    }
    if (section->repeats || !json_object_get(reader->objects, section->name)) {
        json_object_set_new(reader->objects, section->name, json_object());
    }
    reader->object = json_object_get(reader->objects, section->name);
    return true;
}

static bool read_line(Reader *reader, const IniLine *line, Error *error) {
    if (line->is_heading) {
        return open_section(reader, line, error);
    }
    if (!reader->section) {
        return fail(error, ERROR_INVALID, "'%.40s' needs a heading above it, such as [floor]",
                    line->name);
    }
    const Param *params = reader->section->params;
    const char *id = reader->config->world.floor;
    return setting_read(params, line, reader->object, error) &&
           params_from_known(params, reader->object, reader->values, error) &&
           (!*id || floor_check_id(id, error));
}

// Only once all is read is it known how many tiles there are.
static bool check_outputs(const Reader *reader, Error *error) {
    const Config *config = reader->config;
    for (int i = 0; i < config->output_count; i++) {
        Wiring wiring;
        if (!wiring_read(&config->outputs[i], layout_tile_count(&config->sensing.layout), &wiring,
                         error)) {
            error_prefix(error, "the [output] at line %" PRId64 ": ", reader->output_lines[i]);
            return false;
        }
    }
    return true;
}

bool config_parse(Buffer *text, Config *config, Error *error) {
    *config = (Config){0};
    for (const ConfigSection *section = config_sections; section->name; section++) {
        params_reset(section->params, (char *)config + section->offset);
    }
    IniFile ini;
    Reader reader = {.config = config, .objects = json_object()};
    bool is_read = ini_read(text, &ini, error);
    for (int i = 0; is_read && i < ini.count; i++) {
        is_read = read_line(&reader, &ini.items[i], error);
        if (!is_read) {
            error_prefix(error, "line %" PRId64 ": ", ini.items[i].number);
        }
    }
    if (!*config->world.floor) {
        text_copy(config->world.floor, sizeof config->world.floor, "main");
    }
    json_decref(reader.objects);
    ini_free(&ini);
    return is_read && check_outputs(&reader, error);
}

static char *usual_path(void) {
    const char *settings = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    return settings && *settings ? text_format("%s/knoll/floor.ini", settings)
                                 : text_format("%s/.config/knoll/floor.ini", home ? home : ".");
}

static bool resolve(char name[PARAM_TEXT_SIZE], const char *usual, const char *beside,
                    Error *error) {
    const char *slash = strrchr(beside, '/');
    int folder = slash && *name != '/' ? (int)(slash + 1 - beside) : 0;
    char *path = text_format("%.*s%s", folder, beside, *name ? name : usual);
    bool fits = snprintf(name, PARAM_TEXT_SIZE, "%s", path) < PARAM_TEXT_SIZE ||
                fail(error, ERROR_INVALID, "this path is too long: %s", path);
    free(path);
    return fits;
}

bool config_load(const char *path, Config *config, Error *error) {
    char *file = path ? text_format("%s", path) : usual_path();
    Buffer text = {0};
    bool is_read = (!path && access(file, F_OK) != 0) || lines_load(file, &text, error);
    if (is_read && !config_parse(&text, config, error)) {
        error_prefix(error, "%s: ", file);
        is_read = false;
    }
    is_read = is_read &&
              resolve(config->sensing.sensors.calibration, "calibration.csv", file, error) &&
              resolve(config->projection.alignment, "alignment.ini", file, error);
    buffer_free(&text);
    free(file);
    return is_read;
}

void config_make_folder_for(const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *folder = text_format("%.*s", (int)(slash - path), path);
        mkdir(folder, 0777); // if it fails, so does the saving, which says why
        free(folder);
    }
}
