/* Reports what audit --search has found. */
#include "cli/audit/auditing.h"

#include "engine/known.h"
#include "engine/reporting.h"

#include <string.h>

static const char *kind_of(const struct counterexample *found)
{
    return found->is_disagreement ? "disagreement" : "survivor";
}

/* A survivor has failed the audit already, so its counterexample is known if that is. */
void audit_count_search(struct job *job)
{
    for (size_t i = 0; job->settings->search_seconds > 0 && i < job->programs.package_count; i++) {
        const struct package *package = dataset_package(job->dataset, i);
        const struct package_result *result = &job->programs.packages[i];
        if (result->test_count == 0 && package->tests.first < package->tests.end)
            warnings_add(&job->dataset->warnings, "not-searched",
                         *package->path ? package->path : NULL,
                         "not searched: it has no programs; see --jury and --validator");
        for (size_t j = 0; j < result->counterexample_count; j++) {
            struct counterexample *found = &result->counterexamples[j];
            found->is_known =
                found->is_disagreement
                    ? known_take_failure(job, kind_of(found), package->path, found->solution->name)
                    : found->solution->is_known;
            ++*(found->is_known ? &job->counts.known : &job->counts.counterexamples);
        }
    }
}

void audit_report_counterexamples(const struct job *job)
{
    for (size_t i = 0; i < job->programs.package_count; i++) {
        const struct package_result *result = &job->programs.packages[i];
        for (size_t j = 0; j < result->counterexample_count; j++) {
            const struct counterexample *found = &result->counterexamples[j];
            char input[SHOWN_INPUT_BYTES + 1];
            bool is_shown = strlen(blob_head(found->input, input, sizeof input, job->error)) ==
                            found->input.length;
            struct counterexample_record record = {dataset_package(job->dataset, i)->path,
                                                   kind_of(found),
                                                   found->solution->name,
                                                   found->message,
                                                   found->group,
                                                   is_shown ? input : NULL,
                                                   found->input.length,
                                                   found->is_known};
            reporting_emit(
                job, (struct record){.type = RECORD_COUNTEREXAMPLE, .counterexample = record});
        }
    }
}
