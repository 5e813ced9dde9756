#include "common/base/spelling.h"

#include "common/base/rect.h"
#include "common/base/text.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST = 40
};

// Letters added, dropped, changed or swapped with a neighbour. Case does not count.
static int count_mistakes(const char *a, int a_length, const char *b, int b_length) {
    int cost[LONGEST + 1][LONGEST + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differs = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            int least =
                int_min(int_min(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differs);
            bool is_swap = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            cost[i][j] = is_swap ? int_min(least, cost[i - 2][j - 2] + 1) : least;
        }
    }
    return cost[a_length][b_length];
}

void spelling_offer(Spelling *spelling, const char *name) {
    size_t typed_length = strlen(spelling->typed);
    size_t length = strlen(name);
    if (typed_length > LONGEST || length > LONGEST || strcmp(name, spelling->typed) == 0) {
        return;
    }
    int mistakes = count_mistakes(spelling->typed, (int)typed_length, name, (int)length);
    bool is_better = !spelling->best[0] || mistakes < spelling->mistakes ||
                     (mistakes == spelling->mistakes && strcmp(name, spelling->best) < 0);
    if (mistakes <= (int)typed_length / 3 && is_better) {
        text_copy(spelling->best, sizeof spelling->best, name);
        spelling->mistakes = mistakes;
    }
}

static void append(Error *error, const char *before, const char *name, const char *after) {
    Error start = *error;
    error_set(error, start.code, "%s%s%s%s", start.message, before, name, after);
}

bool spelling_advise(const Spelling *spelling, Error *error) {
    if (spelling->best[0]) {
        append(error, "; did you mean '", spelling->best, "'?");
    }
    return spelling->best[0];
}

void spelling_advise_among(Spelling *spelling, const char *const *names, Error *error) {
    for (int i = 0; names[i]; i++) {
        spelling_offer(spelling, names[i]);
    }
    if (!spelling_advise(spelling, error)) {
        for (int i = 0; names[i]; i++) {
            append(error, i == 0 ? "; choose from " : ", ", names[i], "");
        }
    }
}
