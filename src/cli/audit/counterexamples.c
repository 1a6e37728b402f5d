/* Writes tests that catch the surviving mistakes: each one's example from the catalog, unless an
 * earlier example catches it too.  Then writes the inputs that a search has found. */
#include "cli/audit/auditing.h"

#include "base/array.h"
#include "base/path.h"
#include "base/sums.h"
#include "package/compare/answering.h"
#include "package/formats/builder.h"
#include "report/terminal/console.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

struct counterexample_writer {
    struct result *result;
    bool has_folders; /* one for each problem */
    uint64_t tests, files;
    struct strings stems; /* of the found inputs that are written */
    struct error *error;
};

static bool write_named_file(struct counterexample_writer *self, const char *name,
                             const struct buffer *text)
{
    struct digest digest = sha256_of(text->bytes, text->length);
    sums_write_line(self->result->manifest, &digest, name);
    int file;
    if (!result_create(self->result, name, &file, self->error))
        return false;
    self->files++;
    bool ok = result_write(self->result, file, text->bytes, text->length, self->error);
    return result_close(self->result, &file, self->error) && ok;
}

static bool write_file(struct counterexample_writer *self, const struct problem *problem,
                       const struct mistake *mistake, const char *suffix, const struct buffer *text)
{
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s%s%s%s", self->has_folders ? problem->name : "",
             self->has_folders ? "/" : "", mistake->name, suffix);
    return write_named_file(self, name, text);
}

/* With the longest time limit, so that the test serves any package. */
static bool find_caught(const struct problem *problem, const struct buffer *input, uint64_t *caught)
{
    struct parser parser;
    parser_start(&parser,
                 (struct parse_options){.problem = problem, .strict = true, .audits = true});
    parser_feed(&parser, input->bytes, input->length, NULL);
    parser_finish(&parser, NULL);
    assert(parser.outcome.state != PARSE_MALFORMED);
    bool ok = parser.outcome.state == PARSE_OK;
    if (ok) {
        struct catches catches = parser_catches(&parser);
        *caught = mistakes_caught(problem, &catches, MOST_BUDGET / STEPS_PER_SECOND);
    }
    parser_free(&parser);
    return ok;
}

static bool write_counterexample(struct counterexample_writer *self, const struct problem *problem,
                                 size_t index, uint64_t *survivors)
{
    const struct mistake *mistake = problem->mistakes->at(index);
    struct buffer input = {0}, answer = {0};
    uint64_t caught = 0;
    mistake_write_counterexample(mistake, &input);
    if (!find_caught(problem, &input, &caught))
        error_memory(self->error);
    else if (answer_again(stream_of_memory(input.bytes, input.length), problem,
                          sink_of_buffer(&answer), self->error) &&
             write_file(self, problem, mistake, ".in", &input))
        write_file(self, problem, mistake, ".out", &answer);
    buffer_free(&input);
    buffer_free(&answer);
    if (error_is_set(self->error))
        return false;
    assert(caught & mistake_bit(index));
    *survivors &= ~caught;
    self->tests++;
    return true;
}

/* Appends a name from a package in the characters that every judge allows, followed by `end`. */
static void append_plainly(char path[NAME_BYTES], const char *name, size_t length, const char *end)
{
    char *at = strchr(path, '\0');
    for (size_t i = 0; i < size_min(length, 100); i++)
        *at++ = (char)(isalnum((unsigned char)name[i]) || name[i] == '-' ? name[i] : '_');
    stpcpy(at, end);
}

/* Sets `stem` to PACKAGE/SUBTASK/SOLUTION, without the parts that do not apply, and with a number
 * if that is taken. */
static void choose_stem(struct counterexample_writer *self, const char *package,
                        const struct counterexample *found, char stem[NAME_BYTES])
{
    const char *name = path_base(found->solution->name), *dot = strrchr(name, '.');
    *stem = '\0';
    if (*package)
        append_plainly(stem, package, strlen(package), "/");
    if (found->group)
        append_plainly(stem, found->group, strlen(found->group), "/");
    stpcpy(strchr(stem, '\0'), found->is_disagreement ? "disagreement-" : "survivor-");
    append_plainly(stem, name, dot ? (size_t)(dot - name) : strlen(name), "");
    char *end = strchr(stem, '\0');
    for (unsigned number = 2; strings_contain(&self->stems, stem); number++)
        sprintf(end, "-%u", number);
    strings_add(&self->stems, stem);
    strings_sort(&self->stems);
}

static bool write_blob(struct counterexample_writer *self, const char *stem, const char *suffix,
                       struct blob blob)
{
    char name[NAME_BYTES + 8];
    struct buffer text = {0};
    snprintf(name, sizeof name, "%s%s", stem, suffix);
    bool ok = blob_load(blob, &text, self->error) && write_named_file(self, name, &text);
    buffer_free(&text);
    return ok;
}

/* Nobody knows the answer to an input on which accepted solutions disagree. */
static bool write_found(struct counterexample_writer *self, const struct job *job)
{
    size_t packages = 0;
    for (size_t i = 0; i < job->programs.package_count; i++)
        packages += job->programs.packages[i].test_count > 0;
    for (size_t i = 0; i < job->programs.package_count; i++) {
        const struct package *package = dataset_package(job->dataset, i);
        const struct package_result *result = &job->programs.packages[i];
        for (size_t j = 0; j < result->counterexample_count; j++, self->tests++) {
            const struct counterexample *found = &result->counterexamples[j];
            char stem[NAME_BYTES];
            choose_stem(self, packages > 1 ? package->path : "", found, stem);
            if (!write_blob(self, stem, ".in", found->input) ||
                (!found->is_disagreement &&
                 !write_blob(self, stem,
                             package->format && package->format->reads_only_ans ? ".ans" : ".out",
                             found->answer)))
                return false;
        }
    }
    return true;
}

bool audit_write_counterexamples(struct job *job)
{
    const struct auditing *auditing = job->state;
    const char *label = job->task->source.scope.label, *path = job->result.path;
    bool is_quiet = job->settings->quiet;
    struct counterexample_writer self = {.result = &job->result, .error = job->error};
    uint64_t survivors[PROBLEM_LIMIT] = {0}, any = 0;
    for (size_t i = 0; i < auditing->audits.count; i++) {
        const struct audit_record *audit = audit_at(auditing, i);
        any |= survivors[problem_index(audit->problem)] |= audit->survivors;
        self.has_folders |= audit->problem != audit_at(auditing, 0)->problem;
    }
    for (size_t i = 0; i < job->programs.package_count; i++)
        any |= job->programs.packages[i].counterexample_count;
    if (!any) {
        if (!is_quiet)
            console_say("%s: %s, so %s was not written", label,
                        job->settings->search_seconds > 0 ? "no counterexample was found"
                                                          : "the tests catch every mistake",
                        path);
        return true;
    }
    bool ok = true;
    for (size_t i = 0; problems[i]; i++)
        while (ok && survivors[i])
            ok = write_counterexample(&self, problems[i], (size_t)__builtin_ctzll(survivors[i]),
                                      &survivors[i]);

    ok = ok && write_found(&self, job);
    strings_free(&self.stems);
    struct stamp stamp = {
        .clean = true, .options = "audit", .source = STAMP_NO_SOURCE, .files = self.files};
    if (!ok || !result_publish(self.result, &stamp, self.error))
        return false;
    if (!is_quiet)
        console_say("%s: wrote %" PRIu64 " test%s to %s", label, self.tests,
                    self.tests == 1 ? "" : "s", path);
    return true;
}
