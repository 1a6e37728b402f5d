/* Parses the numbers that options take.  `option` is its name for messages, with any dashes. */
#ifndef LUCKYPIPE_CLI_VALUES_H
#define LUCKYPIPE_CLI_VALUES_H

#include "base/error.h"
#include "pipeline/solve/problem.h"

/* Parses a whole number within a range. */
bool parse_whole_number(const char *option, const char *text, struct range range, uint64_t *value,
                        struct error *error);

/* Parses a positive real number, which may be written like 1e-9. */
bool parse_real_number(const char *option, const char *text, uint64_t most, double *value,
                       struct error *error);

/* Parses a time such as 2, 1.5s, 500ms or 2min.  Without a unit it is in seconds. */
bool parse_seconds(const char *option, const char *text, uint64_t most, double *seconds,
                   struct error *error);

/* Parses a size such as 256, 64K, 256MB or 1GiB.  Without a unit it is in MiB. */
bool parse_mib(const char *option, const char *text, uint64_t most, double *mib,
               struct error *error);

#endif
