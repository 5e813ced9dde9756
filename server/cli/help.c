#include "server/cli/help.h"

#include "common/base/text.h"
#include "server/cli/arguments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LABEL_COLUMNS = 22,
    LINE_COLUMNS = 80,
};

// A limit this far out only keeps absurd numbers away, and is not worth printing.
#define WIDEST_USEFUL_LIMIT 1e5

void help_print_overview(FILE *stream) {
    fputs("Knoll is one terrain that many people shape at once.\n\n"
          "Usage: knoll COMMAND ...\n\n",
          stream);
    for (const Command *const *row = commands; *row; row++) {
        fprintf(stream, "  %-11s %s\n", (*row)->name, (*row)->summary);
    }
    fputs("\nA WORLD is a file, or the address of a served world, http://HOST:PORT/w/NAME,\n"
          "with its token in KNOLL_TOKEN or after #token= in the link.\n\n"
          "Exit status: 0 done; 1 refused or failed; 2 wrong usage; 3 done in part.\n"
          "`knoll COMMAND --help` describes a command, and `knoll --version` this program.\n",
          stream);
}

// The flag with a stand-in for its value, as a new string. A text's unit names its form.
static char *flag_label(const Param *param) {
    static const char *const by_type[] = {
        [PARAM_NUMBER] = "N",    [PARAM_INTEGER] = "N",   [PARAM_FLAG] = "",
        [PARAM_CHOICE] = "NAME", [PARAM_TEXT] = "TEXT",   [PARAM_PAIR] = "N,N",
        [PARAM_SCALE] = "N[,N]", [PARAM_SIZE] = "WxH",    [PARAM_POINTS] = "N,N",
        [PARAM_DABS] = "N,N",    [PARAM_POINT] = "N,N,N", [PARAM_BOX] = "N,N,N,N",
        [PARAM_PATH] = "N,N,N",  [PARAM_RANGE] = "N[,N]",
    };
    char flag[FLAG_SIZE];
    flag_spell(param, flag);
    const char *value =
        param->type == PARAM_TEXT && param->unit ? param->unit : by_type[param->type];
    return text_format("%s%s%s", flag, *value ? " " : "", value);
}

void help_print_usage(FILE *stream, const Command *command) {
    fprintf(stream, "Usage: knoll %s %s", command->name, command->operands);
    const Param *param;
    for (int i = 0; (param = command_flag(command, i)); i++) {
        if (param->required) {
            char *label = flag_label(param);
            fprintf(stream, " %s", label);
            free(label);
        }
    }
    fputs(" [OPTIONS]\n", stream);
}

static void print_entry(const char *label, const char *text) {
    int column = printf("  %-*s", LABEL_COLUMNS - 3, label);
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (column + 1 + length > LINE_COLUMNS) {
            column = printf("\n%*s", LABEL_COLUMNS - 1, "") - 1;
        }
        column += printf(" %.*s", length, text);
        text += length;
    }
    putchar('\n');
}

// Each fact is written with "; " in front.
static void write_range(FILE *facts, const Param *param) {
    for (int i = 0; param->choices && param->choices[i]; i++) {
        const char *joint = i == 0 ? "; " : param->choices[i + 1] ? ", " : " or ";
        fprintf(facts, "%s%s", joint, param->choices[i]);
    }
    if (param->min < param->max && fmax(-param->min, param->max) <= WIDEST_USEFUL_LIMIT) {
        fprintf(facts, "; %g to %g%s%s", param->min, param->max, param->unit ? " " : "",
                param->unit ? param->unit : "");
    } else if (param->unit && param->type != PARAM_TEXT) {
        fprintf(facts, "; %s", param->unit);
    }
}

static void write_default(FILE *facts, const Param *param) {
    double value = param->fallback;
    bool is_number =
        param->type == PARAM_NUMBER || param->type == PARAM_INTEGER || param->type == PARAM_SCALE;
    if (param->required) {
        fputs("; required", facts);
    } else if (is_number && value >= param->min && value <= param->max) {
        fprintf(facts, "; default %g", value);
    } else if (param->type == PARAM_SIZE && value > 0) {
        fprintf(facts, "; default %gx%g", value, value);
    } else if (param->type == PARAM_CHOICE && value >= 0) {
        fprintf(facts, "; default %s", param->choices[(int)value]);
    } else if (param->type == PARAM_FLAG && value != 0) {
        fputs("; default true", facts);
    } else if (param->type == PARAM_POINTS) {
        fputs("; may be repeated", facts);
    }
}

void help_print_param(const char *label, const Param *param) {
    char facts[512] = "";
    FILE *stream = fmemopen(facts, sizeof facts, "w");
    if (stream) {
        write_range(stream, param);
        write_default(stream, param);
        fclose(stream);
    }
    char *text = *facts ? text_format("%s (%s)", param->help, facts + strlen("; "))
                        : text_format("%s", param->help);
    print_entry(label, text);
    free(text);
}

void help_print_command(const Command *command) {
    help_print_usage(stdout, command);
    printf("\n%s.\n%s\nOptions:\n", command->summary, command->details ? command->details : "");
    const Param *param;
    for (int i = 0; (param = command_flag(command, i)); i++) {
        char *label = flag_label(param);
        help_print_param(label, param);
        free(label);
    }
    if (!command->is_for_people_only) {
        print_entry("--json", "Print JSON, for programs");
    }
    print_entry("--help", "Print this");
    if (command->print_more_help) {
        command->print_more_help();
    }
}
