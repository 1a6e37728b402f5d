#include "engine/known.h"

#include "base/file.h"
#include "base/path.h"
#include "report/terminal/console.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Only a baseline or an empty file is ever replaced.  A folder that cannot be written is found
 * before the work is done. */
static bool read_earlier(struct known_findings *self, const char *path, struct error *error)
{
    struct stat status;
    char folder[PATH_MAX];
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return error_set(error, "--write-baseline: %s is not a file", path);
    if (stat(path, &status) == 0 && status.st_size > 0 &&
        !baseline_read(&self->written, path, error))
        return error_locate(error, "--write-baseline replaces only a baseline");
    bool is_resolved = path_resolve(path, folder) && path_go_up(folder);
    if (is_resolved && access(*folder ? folder : "/", W_OK) != 0 && errno != ENOENT)
        return error_errno(error, "%s: cannot write", path);
    for (size_t i = 0; i < self->written.lines.count; i++)
        self->names_sources |= baseline_line_at(&self->written, i)->source != NULL;
    return true;
}

bool known_open(struct known_findings *findings, const struct settings *settings,
                struct error *error)
{
    *findings =
        (struct known_findings){.settings = settings, .names_sources = settings->sources.count > 1};
    return (!settings->baseline || baseline_read(&findings->known, settings->baseline, error)) &&
           (!settings->new_baseline || read_earlier(findings, settings->new_baseline, error));
}

static bool has_baseline(const struct job *job)
{
    return job->settings->baseline || job->settings->new_baseline;
}

/* Sets `name` to a source's path, without a "./" before it or a slash after it, and returns it. */
static const char *name_source(const char *path, char name[PATH_MAX])
{
    while (strncmp(path, "./", 2) == 0 && path[2])
        path += 2;
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    snprintf(name, PATH_MAX, "%.*s", (int)length, path);
    return name;
}

static void record(struct known_findings *self, struct finding_key key)
{
    struct finding_key without_source = {NULL, key.file, key.is_warning, key.kind};
    const struct baseline_line *earlier = baseline_find(&self->written, without_source);
    const char *remark = earlier ? earlier->remark : "";
    struct baseline_line *line =
        baseline_add(&self->written, self->names_sources ? key : without_source);
    line->matched_by = 1;
    if (!*line->remark)
        line->remark = remark;
}

/* A line that names no source matches in the first source that has its finding, and in no other. */
static bool take(const struct job *job, struct finding_key key)
{
    struct known_findings *self = job->known;
    size_t number = job->task->index + 1;
    char source[PATH_MAX];
    key.source = name_source(job->settings->sources.items[job->task->index], source);
    if (!key.file || !*key.file)
        key.file = ".";
    if (job->settings->new_baseline)
        record(self, key);

    struct baseline_line *line = baseline_find(&self->known, key);
    if (!line) {
        key.source = NULL;
        line = baseline_find(&self->known, key);
        if (!line || (line->matched_by > 0 && line->matched_by != number))
            return false;
    }
    line->matched_by = number;
    return true;
}

/* Whether a file of the source is one of the run's baselines, as when that is kept in a package. */
static bool is_own_file(const struct job *job, const char *file)
{
    const char *paths[] = {job->settings->baseline, job->settings->new_baseline};
    char *path = xformat("%s/%s", job->settings->sources.items[job->task->index], file);
    struct stat found, own;
    bool is_own = false;
    for (size_t i = 0; i < 2; i++)
        is_own |= paths[i] && stat(path, &found) == 0 && stat(paths[i], &own) == 0 &&
                  file_same(&found, &own);
    free(path);
    return is_own;
}

static enum warning_status take_warning(const void *job, const char *kind, const char *file)
{
    if (file && strcmp(kind, "unknown-file") == 0 && is_own_file(job, file))
        return WARNING_DROPPED;
    bool is_known = take(job, (struct finding_key){.file = file, .is_warning = true, .kind = kind});
    return is_known ? WARNING_KNOWN : WARNING_NEW;
}

void known_watch_warnings(struct job *job)
{
    if (has_baseline(job))
        job->dataset->warnings.filter = (struct warning_filter){take_warning, job};
}

/* A program that the user has named lies in no package, and can fail in each. */
bool known_take_failure(const struct job *job, const char *kind, const char *package,
                        const char *file)
{
    if (!has_baseline(job))
        return false;
    if (!file)
        file = package;
    if (!package || path_lies_in(file, package))
        return take(job, (struct finding_key){.file = file, .kind = kind});
    char *both = xformat("%s:%s", package, file);
    bool is_known = take(job, (struct finding_key){.file = both, .kind = kind});
    free(both);
    return is_known;
}

void known_finish_source(const struct job *job)
{
    char name[PATH_MAX];
    if (has_baseline(job))
        strings_add(&job->known->checked_sources,
                    name_source(job->settings->sources.items[job->task->index], name));
}

/* Whether this run would have matched a line, if its finding were still there. */
static bool was_checked(const struct known_findings *self, const struct baseline_line *line)
{
    const struct settings *settings = self->settings;
    char *as_folder = xformat("%s/", line->file);
    bool is_selected =
        selection_takes(&settings->selection, line->file) &&
        (settings->selection.include.count > 0 || selection_takes(&settings->selection, as_folder));
    free(as_folder);
    if (!is_selected)
        return false;
    if (!line->source)
        return self->checked_sources.count == settings->sources.count;
    /* A run on one source, such as a task of luckypipe-slurm, says nothing of the others. */
    return strings_contain(&self->checked_sources, line->source) ||
           (settings->sources.count > 1 && access(line->source, F_OK) != 0 && errno == ENOENT);
}

static bool is_stale(const struct known_findings *self, const struct baseline_line *line)
{
    return line->matched_by == 0 && was_checked(self, line);
}

bool known_finish(struct known_findings *findings, struct error *error)
{
    const struct settings *settings = findings->settings;
    if (findings->checked_sources.count == 0)
        return true;
    strings_sort(&findings->checked_sources);
    for (size_t i = 0; !settings->quiet && i < findings->known.lines.count; i++) {
        const struct baseline_line *line = baseline_line_at(&findings->known, i);
        if (is_stale(findings, line))
            console_say("%s:%" PRIu64 ": this line no longer matches anything: %s",
                        settings->baseline, line->number, line->text);
    }
    if (!settings->new_baseline)
        return true;
    size_t count = 0;
    for (size_t i = 0; i < findings->written.lines.count; i++) {
        struct baseline_line *line = baseline_line_at(&findings->written, i);
        line->is_dropped = is_stale(findings, line);
        count += !line->is_dropped;
    }
    if (!baseline_write(&findings->written, settings->new_baseline, error))
        return false;
    if (!settings->quiet)
        console_say("%s: %zu finding%s recorded", settings->new_baseline, count,
                    count == 1 ? "" : "s");
    return true;
}

void known_close(struct known_findings *findings)
{
    baseline_free(&findings->known);
    baseline_free(&findings->written);
    strings_free(&findings->checked_sources);
}
