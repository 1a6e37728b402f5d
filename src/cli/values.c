#include "cli/values.h"

#include "base/bytes.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The least time or size, in seconds or MiB: a millisecond, and a KiB. */
#define LEAST_SECONDS 0.001
#define LEAST_MIB (1.0 / 1024)

/* A list of units ends with one that has no name. */
struct unit {
    const char *name;
    double factor;
};

static const struct unit time_units[] = {{"", 1},   {"ms", 0.001}, {"s", 1},    {"sec", 1},
                                         {"m", 60}, {"min", 60},   {"h", 3600}, {0}};

/* As on judges, all of these are powers of 1024. */
static const struct unit size_units[] = {{"", 1},         {"k", 0x1p-10},
                                         {"kb", 0x1p-10}, {"kib", 0x1p-10},
                                         {"m", 1},        {"mb", 1},
                                         {"mib", 1},      {"g", 0x1p10},
                                         {"gb", 0x1p10},  {"gib", 0x1p10},
                                         {"t", 0x1p20},   {"tb", 0x1p20},
                                         {"tib", 0x1p20}, {0}};

bool parse_whole_number(const char *option, const char *text, struct range range, uint64_t *value,
                        struct error *error)
{
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    if (is_digit(*text) && !*end && errno == 0 &&
        range_holds(range, (struct range){*value, *value}))
        return true;
    return error_set(error, "%s takes a number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", option,
                     range.least, range.most, text);
}

bool parse_real_number(const char *option, const char *text, uint64_t most, double *value,
                       struct error *error)
{
    const double least = 1e-300;
    char *end;
    *value = strtod(text, &end);
    if (!text[strspn(text, "0123456789.eE-")] && !*end && *value >= least && *value <= (double)most)
        return true;
    return error_set(error, "%s takes a number from %g to %" PRIu64 ", not \"%s\"", option, least,
                     most, text);
}

/* Returns a decimal number times its unit; or 0 if the text is not that. */
static double amount_of(const char *text, const struct unit *units)
{
    char *end;
    double number = strtod(text, &end);
    if (end != text + strspn(text, "0123456789."))
        return 0;
    end += *end == ' ' && end[1];
    for (const struct unit *unit = units; unit->name; unit++)
        if (strcasecmp(end, unit->name) == 0)
            return number * unit->factor;
    return 0;
}

bool parse_seconds(const char *option, const char *text, uint64_t most, double *seconds,
                   struct error *error)
{
    *seconds = amount_of(text, time_units);
    return (*seconds >= LEAST_SECONDS && *seconds <= (double)most) ||
           error_set(error,
                     "%s takes a time from 1ms to %" PRIu64
                     "s, such as 2 (seconds) or 500ms, not \"%s\"",
                     option, most, text);
}

bool parse_mib(const char *option, const char *text, uint64_t most, double *mib,
               struct error *error)
{
    *mib = amount_of(text, size_units);
    return (*mib >= LEAST_MIB && *mib <= (double)most) ||
           error_set(error,
                     "%s takes a size from 1K to %" PRIu64 "T, such as 500 (MiB) or 2G, not \"%s\"",
                     option, most >> 20, text);
}
