#include "command/finding.h"

#include "report/prose.h"
#include "terminal/console.h"

#include <assert.h>
#include <inttypes.h>

void finding_clear(struct finding *finding)
{
    finding->problem = NULL;
    finding->fault.kind = FAULT_NONE;
    finding->difference = NULL;
    finding->tally = NULL;
    finding->same_as = NULL;
}

void finding_explain(struct finding *finding, const struct member *answer,
                     const struct difference *difference)
{
    char text[DIFFERENCE_TEXT_BYTES];
    finding->difference = difference;
    fault_set(&finding->fault, FAULT_MISMATCH, answer, "%s",
              difference_text(difference, finding->problem, text));
    finding->fault.line = difference->line;
}

void finding_to_record(const struct finding *finding, const struct dataset *dataset,
                       const struct package *package, const struct test *test,
                       struct finding_record *out)
{
    const struct source *source = dataset->source;
    bool shows_answer = test->input && test->answer && source->scope.reads_answers;
    out->record = (struct record){
        .type = RECORD_TEST,
        .source = source->scope.label,
        .test = {.name = member_shown_name(test_member(test)),
                 .answer = shows_answer ? member_shown_name(test->answer) : NULL,
                 .problem = finding->problem ? finding->problem->name : NULL,
                 .package = package->format ? package->path : NULL,
                 .group =
                     test->group == NO_GROUP ? NULL : dataset_group(dataset, test->group)->name,
                 .is_lone_file = source->root->type->is_lone_file}};
    struct test_record *record = &out->record.test;
    if (finding->fault.kind == FAULT_NONE)
        return;
    record->fault = fault_name(finding->fault.kind);
    record->file = finding->fault.file;
    record->line = finding->fault.line;
    record->message = finding->fault.message;
    record->is_mismatch = finding->fault.kind == FAULT_MISMATCH;

    const struct difference *difference = finding->difference;
    if (!difference)
        return;
    record->query = difference_query(difference, finding->problem);
    if (difference->has_archived)
        record->archived = excerpt_text(&difference->archived, out->archived);
    if (difference->has_right)
        record->expected = excerpt_text(&difference->right, out->expected);
}

struct record defect_to_record(const struct dataset *dataset, const struct defect *defect)
{
    return (struct record){
        .type = RECORD_TEST,
        .source = dataset->source->scope.label,
        .test = {.name = defect->file,
                 .package = defect->package == NO_PACKAGE
                                ? NULL
                                : dataset_package(dataset, defect->package)->path,
                 .fault = fault_name(defect->kind),
                 .file = defect->file,
                 .line = defect->line,
                 .message = defect->message}};
}

void finding_say(const struct record *record)
{
    console_hold();
    fputs(CONSOLE_PREFIX, console_err);
    prose_test_fault(console_err, ESCAPE_TEXT, record);
    fputc('\n', console_err);
    console_release();
}
