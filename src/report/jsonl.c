/* JSON Lines.  docs/formats.md lists the fields, which later releases may only add to.
 * jsonl_read.c reads them back, so every field of a record that it takes is written. */
#include "base/escape.h"
#include "base/utf8.h"
#include "report/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* The parts of a line of JSON.  A text that is NULL is written as null. */

static void jsonl_put_string(FILE *out, const char *text)
{
    fputs(text ? "\"" : "null", out);
    if (text) {
        escape_print(out, ESCAPE_JSON, text);
        fputc('"', out);
    }
}

static void jsonl_string_field(FILE *out, const char *key, const char *text)
{
    fprintf(out, ",\"%s\":", key);
    jsonl_put_string(out, text);
}

/* Replacing invalid UTF-8 makes different names look alike, so their bytes are given too. */
static void jsonl_name_field(FILE *out, const char *key, const char *name)
{
    jsonl_string_field(out, key, name);
    if (!name || utf8_valid(name))
        return;
    fprintf(out, ",\"%s_hex\":\"", key);
    for (; *name; name++)
        fprintf(out, "%02x", (unsigned char)*name);
    fputc('"', out);
}

static void jsonl_number_field(FILE *out, const char *key, bool present, uint64_t value)
{
    if (present)
        fprintf(out, ",\"%s\":%" PRIu64, key, value);
    else
        fprintf(out, ",\"%s\":null", key);
}

/* Null for 0. */
static void jsonl_real_field(FILE *out, const char *key, double value)
{
    if (value > 0)
        fprintf(out, ",\"%s\":%.10g", key, value);
    else
        fprintf(out, ",\"%s\":null", key);
}

static void jsonl_flag_field(FILE *out, const char *key, bool value)
{
    fprintf(out, ",\"%s\":%s", key, value ? "true" : "false");
}

static void jsonl_open_record(FILE *out, const char *type, const char *source)
{
    fprintf(out, "{\"type\":\"%s\"", type);
    jsonl_name_field(out, "source", source);
}

static void write_test(FILE *out, const struct record *record)
{
    const struct test_record *test = &record->test;
    jsonl_open_record(out, "test", record->source);
    jsonl_name_field(out, "test", test->name);
    jsonl_name_field(out, "answer", test->answer);
    jsonl_string_field(out, "problem", test->problem);
    jsonl_name_field(out, "package", test->package);
    jsonl_name_field(out, "group", test->group);
    jsonl_string_field(out, "status", test->fault ? "failed" : "passed");
    if (test->fault) {
        jsonl_string_field(out, "fault", test->fault);
        jsonl_name_field(out, "file", test->file);
        jsonl_number_field(out, "line", test->line > 0, test->line);
        jsonl_name_field(out, "message", test->message);
    }
    if (test->is_mismatch) {
        jsonl_number_field(out, "query", test->query > 0, test->query);
        jsonl_string_field(out, "archived", test->archived);
        jsonl_string_field(out, "expected", test->expected);
    }
    if (test->is_folded)
        jsonl_flag_field(out, "folded", true);
    if (test->is_lone_file)
        jsonl_flag_field(out, "single", true);
}

static void write_score(FILE *out, double score, double most)
{
    if (isnan(most))
        fputs(",\"score\":null,\"out_of\":null", out);
    else
        fprintf(out, ",\"score\":%.10g,\"out_of\":%.10g", score, most);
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
        jsonl_flag_field(out, "as_intended", !solution->surprise);
        jsonl_name_field(out, "surprise", solution->surprise);
    }
    jsonl_string_field(out, "verdict", run_verdict_name(solution->verdict));
    write_score(out, solution->score, solution->most);
    jsonl_name_field(out, "test", solution->test);
    jsonl_name_field(out, "message", solution->message);
    if (solution->verdict != RUN_WA)
        return;
    jsonl_number_field(out, "line", solution->line > 0, solution->line);
    jsonl_number_field(out, "query", solution->query > 0, solution->query);
    jsonl_string_field(out, "found", solution->found);
    jsonl_string_field(out, "expected", solution->expected);
}

static void write_change(FILE *out, const struct record *record)
{
    const struct change_record *change = &record->change;
    jsonl_open_record(out, "change", record->source);
    jsonl_string_field(out, "kind", change->kind);
    jsonl_name_field(out, "package", change->package);
    jsonl_name_field(out, "old", change->old);
    jsonl_name_field(out, "new", change->new);
    jsonl_flag_field(out, "values", change->are_values);
    jsonl_name_field(out, "message", change->message);
    jsonl_number_field(out, "line", change->line > 0, change->line);
    jsonl_string_field(out, "was", change->was);
    jsonl_string_field(out, "is", change->is);
}

static void write_standing(FILE *out, const struct record *record)
{
    const struct standing_record *standing = &record->standing;
    jsonl_open_record(out, "standing", record->source);
    jsonl_name_field(out, "entrant", standing->entrant);
    jsonl_number_field(out, "rank", true, standing->rank);
    fprintf(out, ",\"total\":%.10g,\"out_of\":%.10g,\"scores\":{", standing->total, standing->most);
    for (size_t i = 0; i < standing->count; i++) {
        fputs(i > 0 ? "," : "", out);
        jsonl_put_string(out, standing->marks[i].path);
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
        fputs("}\n", out);
    }
}

static void write_separation(FILE *out, const struct record *record)
{
    const struct separation_record *separation = &record->separation;
    jsonl_open_record(out, "separation", record->source);
    jsonl_name_field(out, "package", separation->package);
    jsonl_real_field(out, "time_limit", separation->limit);
    jsonl_flag_field(out, "derived", separation->is_derived);
    jsonl_name_field(out, "right", separation->right);
    jsonl_real_field(out, "right_seconds", separation->right_seconds);
    jsonl_name_field(out, "slow", separation->slow);
    jsonl_real_field(out, "slow_seconds", separation->slow_seconds);
    jsonl_flag_field(out, "killed", separation->was_killed);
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
    jsonl_put_string(out, text);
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
        write_score(out, mistake->score, audit->most);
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
    jsonl_number_field(out, "passed", true, counts->total.passed);
    jsonl_number_field(out, "failed", true, counts->total.failed);
    jsonl_number_field(out, "foreign", true, counts->foreign);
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
    jsonl_number_field(out, "skipped", true, record->counts->skipped);
    jsonl_number_field(out, "warnings", true, record->counts->warnings);
    jsonl_number_field(out, "packages", true, record->counts->packages);
    jsonl_number_field(out, "built", true, record->counts->built);
    jsonl_number_field(out, "executed", true, record->counts->executed);
    jsonl_number_field(out, "cached", true, record->counts->cached);
    if (record->counts->missing > 0)
        jsonl_number_field(out, "missing", true, record->counts->missing);
    if (strcmp(record->command, DIFF_COMMAND) == 0) {
        jsonl_number_field(out, "changes", true, record->counts->changes);
        jsonl_number_field(out, "unchanged", true, record->counts->unchanged);
    }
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
    jsonl_string_field(out, "command", record->command);
}

static void write_package(FILE *out, const struct record *record)
{
    const struct package_record *package = &record->package;
    jsonl_open_record(out, package->judge ? "package" : "loose", record->source);
    if (package->judge) {
        jsonl_name_field(out, "path", package->path);
        jsonl_string_field(out, "judge", package->judge);
        jsonl_name_field(out, "title", package->title);
        jsonl_string_field(out, "problem", package->problem);
        jsonl_real_field(out, "time_limit", package->seconds);
        jsonl_real_field(out, "memory_limit", package->mib);
    }
    jsonl_number_field(out, "tests", true, package->tests);
    put_counts(out, package->counts);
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
    case RECORD_CATCH:
        jsonl_open_record(out, "catch", record->source);
        jsonl_name_field(out, "package", record->sole.package);
        jsonl_name_field(out, "test", record->sole.test);
        jsonl_name_field(out, "solution", record->sole.solution);
        break;
    case RECORD_SEPARATION:
        write_separation(out, record);
        break;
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
    case RECORD_CHANGE:
        write_change(out, record);
        break;
    case RECORD_STANDING:
        write_standing(out, record);
        break;
    case RECORD_COMPILER:
        jsonl_open_record(out, "compiler", record->source);
        jsonl_string_field(out, "language", record->compiler.language);
        jsonl_string_field(out, "version", record->compiler.version);
        jsonl_string_field(out, "command", record->compiler.command);
        break;
    case RECORD_PACKAGE:
        write_package(out, record);
        break;
    case RECORD_GROUP:
        jsonl_open_record(out, "group", record->source);
        jsonl_name_field(out, "package", record->group.package);
        jsonl_name_field(out, "group", record->group.name);
        jsonl_real_field(out, "points", record->group.points);
        break;
    case RECORD_TOTAL:
        write_summary(out, "total", record);
        jsonl_number_field(out, "sources", true, record->counts->sources);
        jsonl_number_field(out, "errors", true, record->counts->errors);
        break;
    case RECORD_DUPLICATE:
        jsonl_open_record(out, "duplicate", record->source);
        jsonl_name_field(out, "test", record->duplicate.test);
        jsonl_name_field(out, "same_as", record->duplicate.same_as);
        break;
    case RECORD_WARNING:
        jsonl_open_record(out, "warning", record->source);
        jsonl_string_field(out, "kind", record->warning.kind);
        jsonl_name_field(out, "file", record->warning.file);
        jsonl_name_field(out, "message", record->warning.message);
        jsonl_number_field(out, "count", true, record->warning.count);
        break;
    case RECORD_SUMMARY:
        write_summary(out, "summary", record);
        break;
    case RECORD_ERROR:
        jsonl_open_record(out, "error", record->source);
        jsonl_name_field(out, "message", record->error.message);
        if (record->error.follows_summary)
            jsonl_flag_field(out, "follows_summary", true);
        jsonl_string_field(out, "command", record->command);
        break;
    }
    fputs("}\n", out);
}

const struct report_format report_jsonl = {.name = "jsonl", .write = write_record};
