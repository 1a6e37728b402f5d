/* A package's minutes, as the records of a report. */
#include "engine/jury/jury.h"
#include "engine/reporting.h"
#include "report/terminal/console.h"

void jury_describe(const struct minutes *minutes, const struct performance *performance,
                   struct worded_solution *worded)
{
    const struct difference *difference = performance->difference;
    struct solution_record *record = &worded->record;
    *record = (struct solution_record){
        .name = performance->program->name,
        .entrant = performance->program->entrant,
        .verdict = performance->verdict,
        .score = performance->score,
        .most = minutes->most,
        .runs = performance->runs,
        .test = performance->failed == SIZE_MAX ? NULL : minutes->names[performance->failed],
        .message = performance->message,
        .intended = performance->program->intended,
        .surprise = performance->surprise};
    char text[DIFFERENCE_TEXT_BYTES];
    if (difference) {
        record->message = difference_text(difference, performance->problem, text);
        record->line = difference->line;
        record->query = difference_query(difference, performance->problem);
        record->found =
            difference->has_archived ? excerpt_text(&difference->archived, worded->found) : NULL;
        record->expected =
            difference->has_right ? excerpt_text(&difference->right, worded->expected) : NULL;
    }
    if (!record->message)
        return;
    /* A compiler's complaint has lines, of which the first is often all that is shown. */
    const char *hint = performance->hint ? performance->hint : "";
    bool leads = record->verdict == RUN_CE;
    snprintf(worded->message, sizeof worded->message, "%s%s%s", leads ? hint : record->message,
             !*hint  ? ""
             : leads ? "\n"
                     : "; ",
             leads ? record->message : hint);
    record->message = worded->message;
}

void jury_write_solutions(const struct jury *jury, size_t package)
{
    const struct minutes *minutes = &jury->minutes[package];
    const struct dataset *dataset = jury->job->dataset;
    const struct package *own = dataset_package(dataset, package);
    struct columns_record columns = {.package = own->format ? own->path : NULL,
                                     .count = minutes->count,
                                     .names = minutes->names,
                                     .warnings = &dataset->warnings,
                                     .is_audit = jury->charge.audits,
                                     .is_class = jury->job->settings->is_class};
    bool is_begun = false;
    for (size_t i = 0; i < minutes->performance_count && console_check_output(); i++) {
        struct worded_solution worded;
        if (minutes->performances[i].verdict == RUN_SKIPPED || minutes->performances[i].is_outdone)
            continue;
        if (!is_begun)
            reporting_emit(jury->job, (struct record){.type = RECORD_COLUMNS, .columns = columns});
        is_begun = true;
        jury_describe(minutes, &minutes->performances[i], &worded);
        worded.record.columns = &columns;
        reporting_emit(jury->job,
                       (struct record){.type = RECORD_SOLUTION, .solution = worded.record});
    }
}

static bool is_caught_once(const struct minutes *minutes, const struct performance *performance)
{
    size_t others = 0;
    for (size_t i = 0; performance->runs && i < minutes->count; i++)
        others += performance->runs[i].verdict != RUN_AC;
    return others == 1 && performance->failed != SIZE_MAX && performance->verdict != RUN_JE &&
           !performance->program->is_accepted;
}

void jury_write_notes(const struct jury *jury, size_t package)
{
    const struct minutes *minutes = &jury->minutes[package];
    for (const struct performance *own = minutes->performances;
         own && own < minutes->performances + minutes->performance_count; own++)
        if (is_caught_once(minutes, own))
            reporting_emit(jury->job, (struct record){.type = RECORD_CATCH,
                                                      .sole = {minutes->separation.package,
                                                               minutes->names[own->failed],
                                                               own->program->name}});
    if (minutes->separation.right)
        reporting_emit(jury->job, (struct record){.type = RECORD_SEPARATION,
                                                  .separation = minutes->separation});
}
