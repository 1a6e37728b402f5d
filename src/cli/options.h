/* The command line. */
#ifndef LUCKYPIPE_CLI_OPTIONS_H
#define LUCKYPIPE_CLI_OPTIONS_H

#include "base/buffer.h"
#include "check/normal.h"
#include "report/report.h"

/* Bits, so that an option can list the commands that take it. */
enum command { COMMAND_NONE = 0, SOLVE = 1, VERIFY = 2, VALIDATE = 4, GENERATE = 8 };

struct options {
    enum command command;
    bool help, version;
    const struct problem *problem; /* NULL for auto */
    unsigned jobs;
    size_t slot_bytes;
    bool quiet, verbose;

    struct strings sources;
    const char *files_from;
    bool null_separated;
    bool dry_run;
    const char *lost;

    const char *output, *output_dir;
    bool manifest_only, with_inputs, force, skip_unchanged, shared;

    enum compare_mode compare;
    const struct report_format *report;
    struct recipe recipe;
};

/* Also reads the list of sources.  The caller frees options->sources, even after a failure. */
bool options_parse(struct options *options, int argc, char **argv, struct error *error);

#endif
