/* Finds students who have handed in the same solution.  File names and line ends do not count. */
#include "cli/judge/class_list.h"

#include "base/file.h"
#include "engine/reporting.h"
#include "report/prose.h"
#include "report/terminal/console.h"

#include <string.h>

static bool hash_without_returns(void *hash, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    for (const char *end = bytes + length, *found; bytes < end; bytes = found ? found + 1 : end) {
        found = memchr(bytes, '\r', (size_t)(end - bytes));
        sha256_add(hash, bytes, (size_t)((found ? found : end) - bytes));
    }
    return true;
}

/* The digests of the files are added up, so that their order does not count either. */
bool class_list_add_digest(struct class_list *class_list, uint32_t problem,
                           const struct program *program)
{
    struct submission_digest own = {problem, .order = (uint32_t)class_list->digests.count,
                                    .program = program};
    struct error *error = class_list->job->error;
    for (const struct program_file *file = program->files; file; file = file->next) {
        struct sha256 hash;
        sha256_start(&hash);
        if (!stream_pour(file->held ? blob_open(*file->held)
                                    : stream_of_path(AT_FDCWD, file->path, NULL, error),
                         (struct sink){hash_without_returns, &hash}, error))
            return error_locate(error, program->name);
        struct digest digest = sha256_finish(&hash);
        for (size_t i = 0; i < sizeof digest.bytes; i++)
            own.digest.bytes[i] += digest.bytes[i];
    }
    vector_add(&class_list->digests, &own, sizeof own);
    return true;
}

static int compare_content(const struct submission_digest *a, const struct submission_digest *b)
{
    return a->problem != b->problem ? (int)a->problem - (int)b->problem
                                    : digest_compare(&a->digest, &b->digest);
}

static int by_content(const void *left, const void *right)
{
    const struct submission_digest *a = left, *b = right;
    int order = compare_content(a, b);
    return order != 0 ? order : (a->order > b->order) - (a->order < b->order);
}

/* A spreadsheet has no place for it, so the teacher is told on standard error. */
static void write_set(const struct class_list *self, uint32_t problem,
                      const struct vector *entrants)
{
    const struct job *job = self->job;
    const struct assignment *assignment = class_list_problem(self, problem);
    struct record record = {.type = RECORD_IDENTICAL,
                            .source = job->task->source.scope.label,
                            .identical = {dataset_package(job->dataset, assignment->package)->path,
                                          assignment->label, entrants->items, entrants->count}};
    if (job->report->format != &report_csv)
        reporting_emit(job, record);
    else if (!job->settings->quiet)
        prose_lines(console_err, ESCAPE_TEXT, CONSOLE_PREFIX, &record);
}

void class_list_write_identical(struct class_list *class_list)
{
    vector_sort(&class_list->digests, sizeof(struct submission_digest), by_content);
    const struct submission_digest *all = class_list->digests.items;
    for (size_t first = 0, end = 0; first < class_list->digests.count; first = end) {
        struct vector entrants = {0};
        for (; end < class_list->digests.count && compare_content(&all[first], &all[end]) == 0;
             end++)
            if (end == first || all[end].program->entrant != all[end - 1].program->entrant)
                vector_add(&entrants, &all[end].program->entrant, sizeof(const char *));
        if (entrants.count > 1)
            write_set(class_list, all[first].problem, &entrants);
        vector_free(&entrants);
    }
}
