/* What the command line asks for. */
#ifndef LUCKYPIPE_COMMAND_OPTIONS_H
#define LUCKYPIPE_COMMAND_OPTIONS_H

#include "base/buffer.h"
#include "check/comparison.h"
#include "naming/selection.h"
#include "problem/generator.h"
#include "report/report.h"

struct options {
    const struct command *command; /* NULL if none was named */
    bool help, version;
    const struct problem *problem; /* NULL for auto */
    uint64_t jobs;
    uint64_t slot_bytes;
    bool quiet, verbose;

    struct strings sources;
    const char *files_from;
    bool null_separated;
    bool dry_run;
    const char *lost;
    bool strict;
    struct selection selection;

    const char *output, *output_dir;
    bool manifest_only, with_inputs, force, skip_unchanged, shared, parents;

    const struct comparison *compare; /* NULL for the default */
    bool no_checksums;
    const struct report_format *report;
    struct recipe recipe;
};

#endif
