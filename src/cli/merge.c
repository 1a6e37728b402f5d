/* luckypipe merge */
#include "base/file.h"
#include "cli/command.h"
#include "engine/reporting.h"
#include "pipeline/read/stream/stream.h"
#include "report/jsonl_read.h"
#include "report/terminal/console.h"

#include <unistd.h>

struct merging {
    const struct settings *settings;
    struct report report;
    enum status status;
};

static void take_record(void *context, const struct record *record)
{
    struct merging *self = context;
    report_write(&self->report, record);
    if (record->type == RECORD_SUMMARY)
        self->status =
            status_worse(self->status, status_of_counts(record->counts, self->settings->strict));
    if (record->type == RECORD_ERROR) {
        self->status = STATUS_FAILED;
        console_say("%s: %s", record->source, record->error.message);
    }
}

/* A pipe is copied to a file, since each source's records are read twice. */
static FILE *open_report(const char *path, struct error *error)
{
    struct stat status;
    int fd =
        strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, FILE_OPEN);
    if (fd >= 0 && fstat(fd, &status) == 0 && !S_ISREG(status.st_mode)) {
        struct stream *pipe =
            stream_of_file((struct extent){.fd = fd, .owned = true, .length = STREAM_TO_END});
        fd = stream_to_temporary(pipe, error);
    }
    FILE *in = file_stream(fd, "r");
    if (!in)
        error_errno(error, "cannot open");
    return in;
}

static void merge_file(struct merging *self, const char *path)
{
    struct error error = {0};
    FILE *in = open_report(path, &error);
    if (in) {
        jsonl_read(in, take_record, self, &error);
        fclose(in);
    }
    if (!error_is_set(&error) || !console_check_output())
        return;
    console_say("%s: %s", path, error.text);
    report_write(&self->report, &(struct record){.type = RECORD_ERROR,
                                                 .command = self->settings->command,
                                                 .source = path,
                                                 .error.message = error.text});
    self->status = STATUS_FAILED;
}

static enum status run(const struct options *options)
{
    struct merging self = {.settings = &options->settings};
    reporting_open(&self.report, self.settings);
    self.report.omits_warnings = false;
    for (size_t i = 0; i < options->settings.sources.count && console_check_output(); i++)
        merge_file(&self, options->settings.sources.items[i]);
    return reporting_close(&self.report, self.status);
}

const struct command command_merge = {
    .name = "merge",
    .summary = "join the reports of several runs, in any format",
    .usage = "[--report FORMAT] [OPTION...] [REPORT...]",
    .about = "Print the report that one run over all the sources would have printed, and exit\n"
             "with the status that it would have had.\n",
    .examples = "  luckypipe merge --report junit monday.jsonl tuesday.jsonl > week.xml\n",
    .common_options = "report strict ",
    .options = "report strict files-from null " GENERAL_OPTIONS,
    .operands = "A REPORT is the output of --report jsonl.  With none, or with -, standard input\n"
                "is read.\n",
    .run = run,
};
