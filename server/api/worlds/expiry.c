#include "server/api/worlds/expiry.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define DIGITS "0123456789"

enum {
    DAY = 86400,
    MAX_SPAN_DIGITS = 5,
};

static const struct {
    const char *name; // any beginning of it will do
    int64_t seconds;
} units[] = {
    {"seconds", 1}, {"minutes", 60}, {"hours", 3600}, {"days", DAY}, {"weeks", INT64_C(7) * DAY},
};

static bool read_span(const char *text, int64_t now, int64_t *time) {
    size_t digits = strspn(text, DIGITS);
    const char *unit = text + digits + strspn(text + digits, " ");
    if (digits == 0 || digits > MAX_SPAN_DIGITS || !*unit) {
        return false;
    }
    for (int i = 0; i < COUNT_OF(units); i++) {
        if (strncasecmp(unit, units[i].name, strlen(unit)) == 0) {
            *time = now + 1000 * units[i].seconds * strtoll(text, NULL, 10);
            return true;
        }
    }
    return false;
}

// What follows the date. Fractions of a second are dropped.
static const char *read_time_of_day(const char *text, struct tm *parts) {
    const char *rest = *text == 'T' || *text == ' ' ? strptime(text + 1, "%H:%M", parts) : NULL;
    if (rest && *rest == ':') {
        rest = strptime(rest, ":%S", parts);
    }
    if (rest && *rest == '.') {
        rest += 1 + strspn(rest + 1, DIGITS);
    }
    return rest ? strptime(rest, "%z", parts) : NULL;
}

static bool read_date(const char *text, int64_t *time) {
    struct tm parts = {0};
    const char *rest = strptime(text, "%Y-%m-%d", &parts);
    int64_t beyond = DAY;
    if (rest && *rest) {
        rest = read_time_of_day(rest, &parts);
        beyond = -parts.tm_gmtoff;
    }
    int day = parts.tm_mday;
    *time = 1000 * (timegm(&parts) + beyond);
    // timegm() takes the 30th of February for a day in March.
    return rest && !*rest && parts.tm_mday == day;
}

bool expiry_read(const char *text, int64_t now, int64_t *expires, Error *error) {
    *expires = 0;
    if (!*text || strcasecmp(text, "never") == 0) {
        return true;
    }
    if (!read_span(text, now, expires) && !read_date(text, expires)) {
        return fail(error, ERROR_INVALID,
                    "'expires' must be a span such as 90m, 12h or 7d, a date such as 2031-05-17, "
                    "or a time with its zone such as 2031-05-17T18:00+02:00");
    }
    return *expires > now || fail(error, ERROR_INVALID, "'expires' has passed; give a later time");
}
