/* Writes the JSON Lines report.  The fields that merge reads back are listed in jsonl_fields.c. */
#include "report/jsonl_fields.h"
#include "report/report.h"

#include <assert.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* These write fields whose values are worked out here, and so are in no table. */
static void jsonl_string_field(FILE *out, const char *key, const char *text)
{
    field_write(out, key, FIELD_TEXT, &text);
}

/* See FIELD_NAME. */
static void jsonl_name_field(FILE *out, const char *key, const char *name)
{
    field_write(out, key, FIELD_NAME, &name);
}

static void jsonl_number_field(FILE *out, const char *key, bool present, uint64_t value)
{
    if (present)
        field_write(out, key, FIELD_COUNT, &value);
    else
        jsonl_string_field(out, key, NULL);
}

static void jsonl_flag_field(FILE *out, const char *key, bool value)
{
    field_write(out, key, FIELD_FLAG, &value);
}

static void jsonl_open_record(FILE *out, const char *type, const char *source)
{
    fprintf(out, "{\"type\":\"%s\"", type);
    jsonl_name_field(out, "source", source);
}

static void write_test(FILE *out, const struct record *record)
{
    static const char *const statuses[] = {
        [OUTCOME_PASSED] = "passed", [OUTCOME_FAILED] = "failed", [OUTCOME_KNOWN] = "known"};
    const struct test_record *test = &record->test;
    jsonl_open_record(out, "test", record->source);
    fields_write(out, test_fields, test);
    jsonl_string_field(out, "status", statuses[outcome_of(test->fault, test->is_known)]);
    if (test->fault)
        fields_write(out, fault_fields, test);
    if (test->is_mismatch)
        fields_write(out, mismatch_fields, test);
    fields_write(out, test_flag_fields, test);
}

static void write_subtasks(FILE *out, const struct solution_result *solution)
{
    for (size_t i = 0; i < solution->subtask_count; i++) {
        fprintf(out, "%s{\"verdict\":\"%s\"", i == 0 ? ",\"subtasks\":[" : ",",
                run_verdict_name(solution->subtasks[i].verdict));
        fields_write(out, subtask_fields, &solution->subtasks[i]);
        fprintf(out, ",\"seconds\":%.4f}", (double)solution->subtasks[i].seconds);
    }
    if (solution->subtask_count > 0)
        fputc(']', out);
}

static void write_solution(FILE *out, const struct record *record)
{
    const struct solution_result *solution = &record->solution;
    for (size_t i = 0; solution->runs && i < solution->columns->count; i++) {
        const struct run_record *run = &solution->runs[i];
        if (run->verdict == RUN_SKIPPED)
            continue;
        jsonl_open_record(out, "run", record->source);
        jsonl_name_field(out, "solution", solution->name);
        jsonl_name_field(out, "test", solution->columns->names[i]);
        jsonl_number_field(out, "column", true, i + 1);
        jsonl_string_field(out, "verdict", run_verdict_name(run->verdict));
        fprintf(out, ",\"seconds\":%.4f,\"kib\":%" PRIu32 "}\n", (double)run->seconds, run->kib);
    }
    jsonl_open_record(out, "solution", record->source);
    jsonl_name_field(out, "solution", solution->name);
    jsonl_name_field(out, "package", solution->columns->package);
    if (solution->entrant)
        jsonl_name_field(out, "entrant", solution->entrant);
    if (solution->columns->is_audit) {
        jsonl_name_field(out, "intended", solution->intended);
        jsonl_flag_field(out, "as_intended", !solution->unexpected_result);
        jsonl_name_field(out, "surprise", solution->unexpected_result);
    }
    jsonl_string_field(out, "verdict", run_verdict_name(solution->verdict));
    fields_write(out, solution_fields, solution);
    if (solution->verdict == RUN_WA)
        fields_write(out, wrong_answer_fields, solution);
    write_subtasks(out, solution);
}

static void write_standing(FILE *out, const struct record *record)
{
    const struct standing_record *standing = &record->standing;
    jsonl_open_record(out, "standing", record->source);
    jsonl_name_field(out, "entrant", standing->entrant);
    jsonl_string_field(out, "id", standing->id);
    jsonl_number_field(out, "rank", true, standing->rank);
    fprintf(out, ",\"total\":%.10g,\"out_of\":%.10g,\"scores\":{", standing->total, standing->most);
    for (size_t i = 0; i < standing->count; i++) {
        fputs(i > 0 ? "," : "", out);
        json_write_string(out, standing->marks[i].path);
        fprintf(out, ":%.10g", standing->marks[i].score);
    }
    fputc('}', out);
    jsonl_name_field(out, "message", *standing->why ? standing->why : NULL);
}

static void write_columns(FILE *out, const struct record *record)
{
    const struct columns_record *columns = &record->columns;
    for (size_t i = 0; columns->is_audit && i < columns->count; i++) {
        jsonl_open_record(out, "column", record->source);
        jsonl_name_field(out, "package", columns->package);
        jsonl_name_field(out, "test", columns->names[i]);
        jsonl_number_field(out, "column", true, i + 1);
        jsonl_number_field(out, "columns", true, columns->count);
        if (columns->is_pass_fail)
            jsonl_flag_field(out, "pass_fail", true);
        fputs("}\n", out);
    }
}

static void open_audit(FILE *out, const char *type, const struct record *record)
{
    jsonl_open_record(out, type, record->source);
    jsonl_name_field(out, "package", record->audit->package);
    jsonl_string_field(out, "problem", record->audit->problem->name);
}

static void put_item(FILE *out, const char *text, size_t *count)
{
    if ((*count)++ > 0)
        fputc(',', out);
    json_write_string(out, text);
}

static void write_identical(FILE *out, const struct record *record)
{
    jsonl_open_record(out, "identical", record->source);
    jsonl_name_field(out, "package", record->identical.package);
    fputs(",\"entrants\":[", out);
    for (size_t count = 0; count < record->identical.count;)
        put_item(out, record->identical.entrants[count], &count);
    fputc(']', out);
}

static void write_mistakes(FILE *out, const struct record *record)
{
    const struct audit_record *audit = record->audit;
    for (size_t m = 0; m < audit->mistake_count; m++) {
        const struct mistake_record *mistake = &audit->mistakes[m];
        open_audit(out, "mistake", record);
        jsonl_string_field(out, "mistake", mistake->mistake->name);
        jsonl_string_field(out, "description", mistake->mistake->description);
        jsonl_flag_field(out, "slow", mistake->mistake->slow > 0);
        jsonl_flag_field(out, "survives", audit->survivors & mistake->bit);
        if (audit->known & mistake->bit)
            jsonl_flag_field(out, "known", true);
        field_write(out, "score", FIELD_SCORE, &mistake->score);
        field_write(out, "out_of", FIELD_SCORE, &audit->most);
        fputs(",\"caught_by\":[", out);
        for (size_t i = 0, count = 0; i < audit->test_count; i++)
            if (audit->caught[i] & mistake->bit)
                put_item(out, audit->names[i], &count);
        fputs("]}\n", out);
    }
}

static void write_coverage(FILE *out, const struct record *record)
{
    const struct audit_record *audit = record->audit;
    for (size_t i = 0; i < audit->test_count; i++) {
        open_audit(out, "coverage", record);
        jsonl_name_field(out, "test", audit->names[i]);
        jsonl_number_field(out, "catches", true, (uint64_t)__builtin_popcountll(audit->caught[i]));
        jsonl_flag_field(out, "suffices", audit->suffices[i]);
        fputs(",\"alone\":[", out);
        for (size_t m = 0, count = 0; m < audit->mistake_count; m++)
            if (audit->caught[i] & audit->caught_once & audit->mistakes[m].bit)
                put_item(out, audit->mistakes[m].mistake->name, &count);
        fputs("]}\n", out);
    }
}

static void put_survey(FILE *out, const struct problem *problem, const struct survey *survey)
{
    fputs(",\"variables\":{", out);
    for (size_t i = 0; i <= problem->header_count; i++) {
        struct range seen = survey->seen[i], stated = problem->variables[i].stated;
        fprintf(out, "%s\"%s\":{\"lower_bound\":%" PRIu64, i > 0 ? "," : "",
                problem->variables[i].name, stated.least);
        jsonl_number_field(out, "upper_bound", true, stated.most);
        jsonl_number_field(out, "least", seen.least <= seen.most, seen.least);
        jsonl_number_field(out, "greatest", seen.least <= seen.most, seen.most);
        jsonl_flag_field(out, "reaches_lower", seen.least == stated.least);
        jsonl_flag_field(out, "reaches_upper", seen.most == stated.most);
        fputc('}', out);
    }
    fputc('}', out);
    for (size_t i = 0; problem->subtask && i < MAX_SUBTASKS; i++)
        fprintf(out, "%s\"%u\":%" PRIu64 "%s", i > 0 ? "," : ",\"subtasks\":{",
                problem->subtask_points[i], survey->subtasks[i], i + 1 == MAX_SUBTASKS ? "}" : "");
    jsonl_flag_field(out, "has_lucky", survey->kinds & SAYS_YES);
    jsonl_flag_field(out, "has_unlucky", survey->kinds & SAYS_NO);
}

static void put_counts(FILE *out, const struct counts *counts)
{
    fields_write(out, count_fields, counts);
    fputs(",\"problems\":{", out);
    const char *comma = "";
    for (size_t i = 0; problems[i]; i++) {
        struct pass_counts score = counts->problems[i].score;
        if (score.passed + score.failed == 0)
            continue;
        fprintf(out, "%s\"%s\":{\"passed\":%" PRIu64, comma, problems[i]->name, score.passed);
        jsonl_number_field(out, "failed", true, score.failed);
        if (counts->problems[i].survey.tests > 0)
            put_survey(out, problems[i], &counts->problems[i].survey);
        fputc('}', out);
        comma = ",";
    }
    fputc('}', out);
}

static void write_summary(FILE *out, const char *type, const struct record *record)
{
    jsonl_open_record(out, type, record->source);
    put_counts(out, record->counts);
    fields_write(out, summary_fields, record->counts);
    if (strcmp(record->command, DIFF_COMMAND) == 0)
        fields_write(out, diff_fields, record->counts);
    struct pass_counts mistakes = record->counts->mistakes;
    if (mistakes.passed + mistakes.failed > 0) {
        jsonl_number_field(out, "mistakes", true, mistakes.passed + mistakes.failed);
        jsonl_number_field(out, "survivors", true, mistakes.failed);
    }
    struct pass_counts solutions = record->counts->solutions;
    if (solutions.passed + solutions.failed > 0) {
        jsonl_number_field(out, "solutions", true, solutions.passed + solutions.failed);
        jsonl_number_field(out, "surprises", true, solutions.failed);
    }
    jsonl_string_field(out, "isolation", counts_isolation(record->counts));
    jsonl_string_field(out, "command", record->command);
}

static void write_package(FILE *out, const struct record *record)
{
    const struct package_record *package = &record->package;
    jsonl_open_record(out, package->judge ? "package" : "loose", record->source);
    if (package->judge)
        fields_write(out, package_fields, package);
    jsonl_number_field(out, "tests", true, package->tests);
    put_counts(out, package->counts);
}

static void write_simple_record(FILE *out, const struct record *record)
{
    const struct simple_record *simple = simple_records;
    while (simple->type != record->type) {
        simple++;
        assert(simple->name);
    }
    jsonl_open_record(out, simple->name, record->source);
    fields_write(out, simple->fields, record);
}

static void write_record(struct report *report, const struct record *record)
{
    FILE *out = report->out;
    switch (record->type) {
    case RECORD_START:
        return;
    case RECORD_COLUMNS:
        write_columns(out, record);
        return;
    case RECORD_MISTAKES:
        write_mistakes(out, record);
        return;
    case RECORD_COVERAGE:
        write_coverage(out, record);
        return;
    case RECORD_SOLUTION:
        write_solution(out, record);
        break;
    case RECORD_TEST:
        write_test(out, record);
        break;
    case RECORD_STANDING:
        write_standing(out, record);
        break;
    case RECORD_IDENTICAL:
        write_identical(out, record);
        break;
    case RECORD_PACKAGE:
        write_package(out, record);
        break;
    case RECORD_SUMMARY:
        write_summary(out, "summary", record);
        break;
    case RECORD_TOTAL:
        write_summary(out, "total", record);
        fields_write(out, total_fields, record->counts);
        break;
    default:
        write_simple_record(out, record);
    }
    fputs("}\n", out);
}

const struct report_format report_jsonl = {.name = "jsonl", .write = write_record};
