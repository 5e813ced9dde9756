// The part of config.h that writes the commented file.
#include "client-vr/floor/config_sections.h"
#include "common/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMMENT_WIDTH = 90
};

static void print_comment(FILE *out, const char *text) {
    while (*text) {
        size_t length = strnlen(text, COMMENT_WIDTH);
        const char *space = text[length] ? memrchr(text, ' ', length) : NULL;
        length = space ? (size_t)(space - text) : length;
        fprintf(out, "# %.*s\n", (int)length, text);
        text += length + strspn(text + length, " ");
    }
}

// The caller frees it.
static char *range_of(const Param *param) {
    if (param->type == PARAM_NUMBER || param->type == PARAM_INTEGER) {
        return text_format(" From %.10g to %.10g%s%s.", param->min, param->max,
                           param->unit ? " " : "", param->unit ? param->unit : "");
    }
    char choices[200] = "";
    for (int i = 0; param->type == PARAM_CHOICE && param->choices[i]; i++) {
        size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s%s",
                 i ? " " : " One of: ", param->choices[i], param->choices[i + 1] ? "," : ".");
    }
    return text_format("%s", choices);
}

static void print_default(FILE *out, const Param *param) {
    double value = param->fallback;
    if (param->type == PARAM_FLAG) {
        fputs(value != 0 ? " yes" : " no", out);
    } else if (param->type == PARAM_CHOICE) {
        fprintf(out, " %s", param->choices[(int)value]);
    } else if (param->type == PARAM_POINT) {
        fprintf(out, " %.10g, %.10g, %.10g", value, value, value);
    } else if (param->type != PARAM_TEXT) {
        fprintf(out, " %.10g", value);
    }
}

static void print_section(FILE *out, const ConfigSection *section) {
    const char *mark = section->repeats ? "# " : "";
    fputs("\n\n", out);
    print_comment(out, section->summary);
    fprintf(out, "%s[%s]\n", mark, section->name);
    for (const Param *param = section->params; param->name; param++) {
        char *range = range_of(param);
        char *comment =
            text_format("%s%s%s", param->help, text_ends_with(param->help, ".") ? "" : ".", range);
        fputc('\n', out);
        print_comment(out, comment);
        fprintf(out, "%s%s =", mark, param->name);
        print_default(out, param);
        fputc('\n', out);
        free(comment);
        free(range);
    }
}

void config_print(FILE *out) {
    print_comment(out,
                  "The settings of knoll-floor, each at its default. Any may be left out. Keep "
                  "this as ~/.config/knoll/floor.ini, or name it with --config.");
    for (const ConfigSection *section = config_sections; section->name; section++) {
        print_section(out, section);
    }
}
