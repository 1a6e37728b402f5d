/* Writes tests that catch the surviving mistakes: each one's example from the catalog, unless an
 * earlier example catches it too. */
#include "cli/audit/auditing.h"

#include "base/sums.h"
#include "package/compare/answering.h"
#include "report/terminal/console.h"

#include <assert.h>
#include <inttypes.h>

struct counterexample_writer {
    struct result *result;
    bool has_folders; /* one for each problem */
    uint64_t tests;
    struct error *error;
};

static bool write_file(struct counterexample_writer *self, const struct problem *problem,
                       const struct mistake *mistake, const char *suffix, const struct buffer *text)
{
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s%s%s%s", self->has_folders ? problem->name : "",
             self->has_folders ? "/" : "", mistake->name, suffix);
    struct digest digest = sha256_of(text->bytes, text->length);
    sums_write_line(self->result->manifest, &digest, name);
    int file;
    if (!result_create(self->result, name, &file, self->error))
        return false;
    bool ok = result_write(self->result, file, text->bytes, text->length, self->error);
    return result_close(self->result, &file, self->error) && ok;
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
    if (!any) {
        if (!is_quiet)
            console_say("%s: the tests catch every mistake, so %s was not written", label, path);
        return true;
    }
    bool ok = true;
    for (size_t i = 0; problems[i]; i++)
        while (ok && survivors[i])
            ok = write_counterexample(&self, problems[i], (size_t)__builtin_ctzll(survivors[i]),
                                      &survivors[i]);

    struct stamp stamp = {
        .clean = true, .options = "audit", .source = STAMP_NO_SOURCE, .files = 2 * self.tests};
    if (!ok || !result_publish(self.result, &stamp, self.error))
        return false;
    if (!is_quiet)
        console_say("%s: wrote %" PRIu64 " test%s to %s", label, self.tests,
                    self.tests == 1 ? "" : "s", path);
    return true;
}
