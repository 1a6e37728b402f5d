#include "report/prose.h"

#include "base/array.h"
#include "base/error.h"
#include "pipeline/solve/mistake.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MARK_WIDTH = 6 };

struct printer {
    FILE *out;
    enum escape_style style;
    const char *prefix, *source, *place;
};

/* Either may be NULL. */
static void print_place(FILE *out, enum escape_style style, const char *source, const char *name)
{
    escape_print(out, style, source ? source : "");
    if (source && name)
        fputc(':', out);
    escape_print(out, style, name ? name : "");
}

void prose_test_name(FILE *out, enum escape_style style, const struct record *record)
{
    print_place(out, style, record->test.is_lone_file ? NULL : record->source, record->test.name);
}

void prose_test_fault(FILE *out, enum escape_style style, const struct record *record)
{
    const struct test_record *test = &record->test;
    print_place(out, style, test->is_lone_file ? NULL : record->source, test->file);
    if (test->line > 0)
        fprintf(out, ":%" PRIu64, test->line);
    fputs(": ", out);
    escape_print(out, style, test->message);
}

void prose_solution_fault(FILE *out, enum escape_style style, const char *prefix,
                          const struct solution_result *solution)
{
    if (solution->test) {
        escape_print(out, style, solution->test);
        if (solution->line > 0)
            fprintf(out, ": line %" PRIu64, solution->line);
        fputs(": ", out);
    }
    for (const char *line = solution->message;; line++) {
        size_t length = strcspn(line, "\n");
        escape_print_some(out, style, line, length);
        line += length;
        if (!*line)
            return;
        fprintf(out, "\n%s", prefix);
    }
}

void prose_solution_place(FILE *out, enum escape_style style, const struct record *record)
{
    print_place(out, style, record->solution.columns->is_audit ? record->source : NULL,
                record->solution.name);
}

void prose_warning_name(FILE *out, enum escape_style style, const char *source,
                        const struct warning_record *warning)
{
    print_place(out, style, source, warning->file);
    fputs(source || warning->file ? ": warning " : "warning ", out);
    escape_print(out, style, warning->kind);
}

void prose_missing_name(FILE *out, enum escape_style style, const struct standing_record *standing,
                        const struct mark *mark)
{
    escape_print(out, style, standing->entrant);
    fputs(": ", out);
    escape_print(out, style, mark->label);
}

/* An absent name or value is shown as "none", and the source's root as ".". */
static const char *shown_in_change(const char *text)
{
    if (!text)
        return "none";
    return *text ? text : ".";
}

/* Names begin with their package's path, and values do not. */
void prose_change(FILE *out, enum escape_style style, const struct change_record *change)
{
    const char *last = change->new ? change->new : change->old;
    if (!last)
        last = "";
    const char *package = change->package ? change->package : "";
    bool is_value = change->are_values;
    escape_print(out, style, change->kind);
    fputc(' ', out);
    if (*package && (is_value || strncmp(last, package, strlen(package)) != 0)) {
        escape_print(out, style, package);
        fputs(": ", out);
    }
    if (is_value || (change->old && strcmp(change->old, last) != 0)) {
        escape_print(out, style, shown_in_change(change->old));
        escape_print(out, style, " -> ");
    }
    escape_print(out, style, shown_in_change(is_value ? change->new : last));
}

void prose_change_detail(FILE *out, enum escape_style style, const struct change_record *change)
{
    if (change->line > 0)
        fprintf(out, ":%" PRIu64, change->line);
    fputs(change->message ? ": " : "", out);
    escape_print(out, style, change->message ? change->message : "");
}

void prose_counterexample_name(FILE *out, enum escape_style style,
                               const struct counterexample_record *found)
{
    escape_print(out, style, found->solution);
    fputs(": ", out);
    escape_print(out, style, found->kind);
    fputs(found->group ? " in " : "", out);
    escape_print(out, style, found->group ? found->group : "");
}

void prose_counterexample_input(FILE *out, enum escape_style style, const char *prefix,
                                const struct counterexample_record *found)
{
    if (!found->input || !*found->input)
        fprintf(out, "%s(an input of %" PRIu64 " bytes, which -o writes)\n", prefix, found->bytes);
    for (const char *line = found->input; line && *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        fputs(prefix, out);
        escape_print_some(out, style, line, length);
        fputc('\n', out);
        line += length;
    }
}

double solution_seconds(const struct solution_result *solution)
{
    double seconds = 0;
    for (size_t i = 0; solution->runs && i < solution->columns->count; i++)
        seconds = solution->runs[i].seconds > seconds ? solution->runs[i].seconds : seconds;
    return seconds;
}

void prose_solution_result(FILE *out, enum escape_style style, const char *prefix,
                           const struct solution_result *solution)
{
    char text[RESULT_TEXT_BYTES];
    fputs(solution_result_text(solution, text), out);
    if (solution->unexpected_result) {
        fputs("; ", out);
        escape_print(out, style, solution->unexpected_result);
    }
    if (solution->message && solution_has_failed(solution)) {
        fputs(": ", out);
        prose_solution_fault(out, style, prefix, solution);
    }
}

static void print_line(void *context, const char *line)
{
    const struct printer *printer = context;
    fputs(printer->prefix, printer->out);
    print_place(printer->out, printer->style, printer->source, printer->place);
    fputs(": ", printer->out);
    escape_print(printer->out, printer->style, line);
    fputc('\n', printer->out);
}

static void say(struct printer *printer, const char *format, ...) PRINTF_LIKE(2, 3);

static void say(struct printer *printer, const char *format, ...)
{
    char line[2 * ERROR_BYTES];
    ERROR_FORMAT(line, format);
    print_line(printer, line);
}

static void say_scores(struct printer *printer, const struct counts *counts)
{
    for (size_t i = 0; problems[i]; i++) {
        struct pass_counts score = counts->problems[i].score;
        if (score.passed + score.failed > 0)
            say(printer, "%s: %" PRIu64 " passed, %" PRIu64 " failed", problems[i]->name,
                score.passed, score.failed);
    }
}

static void say_surveys(struct printer *printer, const struct counts *counts)
{
    for (size_t i = 0; problems[i]; i++)
        survey_describe(&counts->problems[i].survey, problems[i], print_line, printer);
}

static void say_package(struct printer *printer, const struct package_record *package)
{
    printer->place = *package->path ? package->path : NULL;
    if (!package->judge)
        printer->place = "(loose files)";
    else
        say(printer, "%s package%s%s%s: %" PRIu64 " test%s%s", package->judge,
            package->title ? " \"" : "", package->title ? package->title : "",
            package->title ? "\"" : "", package->tests, package->tests == 1 ? "" : "s",
            package->counts->foreign > 0 && package->counts->total.passed == 0
                ? " of a foreign problem"
                : "");
    say_scores(printer, package->counts);
    struct pass_counts own = package->counts->total;
    for (size_t i = 0; problems[i]; i++) {
        own.passed -= package->counts->problems[i].score.passed;
        own.failed -= package->counts->problems[i].score.failed;
    }
    if (own.passed > 0)
        say(printer, "by its own programs: %" PRIu64 " passed, %" PRIu64 " failed", own.passed,
            own.failed);
    say_surveys(printer, package->counts);
}

static void say_separation(struct printer *printer, const struct separation_record *own)
{
    printer->place = *own->package ? own->package : NULL;
    say(printer,
        "the time limit is %g s%s; the slowest solution that must not time out, %s, takes %s%.2f s",
        own->limit,
        own->is_derived ? ", derived from the solutions' times because none is stated" : "",
        own->right, own->was_right_killed ? "more than " : "", own->right_seconds);
    if (own->recommended > 0)
        say(printer, "the recommended time limit is %g s", own->recommended);
    if (own->was_right_killed)
        return;
    if (own->slow && own->slow_seconds > own->right_seconds)
        say(printer,
            "a limit between %.2f s and %.2f s%s separates right solutions from slow ones; the "
            "fastest that is meant to time out is %s",
            own->right_seconds, own->slow_seconds, own->was_killed ? " or more" : "", own->slow);
    else if (own->slow && !own->was_killed)
        say(printer,
            "no limit separates right solutions from slow ones: %s is meant to time out, and takes "
            "%.2f s",
            own->slow, own->slow_seconds);
}

static void print_standing(FILE *out, enum escape_style style, const char *prefix,
                           const struct standing_record *standing)
{
    if (standing->is_first) {
        fprintf(out, "%srank    total", prefix);
        for (size_t i = 0; i < standing->count; i++) {
            const char *label = standing->marks[i].label;
            fprintf(out, "  %*s", strlen(label) < MARK_WIDTH ? MARK_WIDTH - (int)strlen(label) : 0,
                    "");
            escape_print(out, style, label);
        }
        fputs("  entrant\n", out);
    }
    fprintf(out, "%s%4" PRIu64 " %8.10g", prefix, standing->rank, record_round(standing->total));
    for (const struct mark *mark = standing->marks; mark < standing->marks + standing->count;
         mark++) {
        int width = strlen(mark->label) < MARK_WIDTH ? MARK_WIDTH : (int)strlen(mark->label);
        if (mark->verdict == RUN_SKIPPED)
            fprintf(out, "  %*s", width, "-");
        else
            fprintf(out, "  %*.10g", width, record_round(mark->score));
    }
    fputs("  ", out);
    escape_print(out, style, standing->entrant);
    fputc('\n', out);
    for (size_t i = 0; i < standing->notes->count; i++) {
        fprintf(out, "%s%15s", prefix, "");
        escape_print(out, style, standing->notes->items[i]);
        fputc('\n', out);
    }
}

void prose_entrants(FILE *out, enum escape_style style, const struct identical_record *identical)
{
    for (size_t i = 0; i < identical->count; i++) {
        fputs(i > 0 ? "; " : "", out);
        escape_print(out, style, identical->entrants[i]);
    }
}

static void say_total(struct printer *printer, const struct counts *total)
{
    printer->source = "total";
    say(printer,
        "%" PRIu64 " passed, %" PRIu64 " failed, %" PRIu64 " foreign; packages: %" PRIu64
        ", warnings: %" PRIu64 ", sources: %" PRIu64 ", not done: %" PRIu64,
        total->total.passed, total->total.failed, total->foreign, total->packages, total->warnings,
        total->sources, total->errors);
    if (total->known > 0)
        say(printer, "known findings: %" PRIu64, total->known);
    if (total->mistakes.passed + total->mistakes.failed > 0)
        say(printer, "mistakes: %" PRIu64 " caught, %" PRIu64 " with full marks",
            total->mistakes.passed, total->mistakes.failed);
    if (total->solutions.passed + total->solutions.failed > 0)
        say(printer, "solutions: %" PRIu64 " as intended, %" PRIu64 " not", total->solutions.passed,
            total->solutions.failed);
}

void prose_lines(FILE *out, enum escape_style style, const char *prefix,
                 const struct record *record)
{
    struct printer printer = {out, style, prefix, record->source, NULL};
    switch (record->type) {
    case RECORD_DUPLICATE:
        say(&printer, "duplicate input: %s is the same as %s", record->duplicate.test,
            record->duplicate.same_as);
        break;
    case RECORD_WARNING:
        printer.place = record->warning.file;
        say(&printer, "warning: %s", record->warning.message);
        break;
    case RECORD_STANDING:
        print_standing(out, style, prefix, &record->standing);
        break;
    case RECORD_IDENTICAL:
        fprintf(out, "%sidentical solutions to ", prefix);
        escape_print(out, style, record->identical.label);
        fputs(": ", out);
        prose_entrants(out, style, &record->identical);
        fputc('\n', out);
        break;
    case RECORD_COMPILER:
        printer.source = record->compiler.language;
        say(&printer, "%s, as %s",
            record->compiler.version ? record->compiler.version : "version unknown",
            record->compiler.command);
        break;
    case RECORD_CHANGE:
        fputs(prefix, out);
        prose_change(out, style, &record->change);
        prose_change_detail(out, style, &record->change);
        fputc('\n', out);
        break;
    case RECORD_SUMMARY:
        say_scores(&printer, record->counts);
        if (record->counts->foreign > 0 && record->counts->total.passed == 0)
            say(&printer, "%" PRIu64 " foreign, whose answers were not checked",
                record->counts->foreign);
        if (record->counts->packages == 0)
            say_surveys(&printer, record->counts);
        break;
    case RECORD_PACKAGE:
        say_package(&printer, &record->package);
        break;
    case RECORD_COVERAGE:
        prose_coverage(out, style, prefix, record, MISTAKE_LIMIT);
        break;
    case RECORD_CATCH:
        printer.place = record->only_catch.test;
        say(&printer, "this test alone catches %s", record->only_catch.solution);
        break;
    case RECORD_SEARCH:
        printer.place = *record->search.package ? record->search.package : NULL;
        say(&printer,
            "searched for %.1f s: the solutions were run on %" PRIu64 " new inputs, of %" PRIu64
            " that were made",
            record->search.seconds, record->search.judged, record->search.candidates);
        break;
    case RECORD_SEPARATION:
        say_separation(&printer, &record->separation);
        break;
    case RECORD_TOTAL:
        say_total(&printer, record->counts);
        break;
    default:
        break;
    }
}

/* Some of an audit's tests. */
struct choice {
    const struct audit_record *audit;
    bool (*takes)(const struct audit_record *audit, size_t test, uint64_t bits);
    uint64_t bits;
};

static bool catches_any(const struct audit_record *audit, size_t test, uint64_t bits)
{
    return audit->caught[test] & bits;
}

static bool catches_none(const struct audit_record *audit, size_t test, uint64_t bits)
{
    return !catches_any(audit, test, bits);
}

static bool suffices(const struct audit_record *audit, size_t test, uint64_t bits)
{
    (void)bits;
    return audit->suffices[test];
}

static size_t count_of(struct choice choice)
{
    size_t count = 0;
    for (size_t i = 0; i < choice.audit->test_count; i++)
        count += choice.takes(choice.audit, i, choice.bits);
    return count;
}

static void print_names(FILE *out, enum escape_style style, struct choice choice, size_t most)
{
    size_t count = 0;
    for (size_t i = 0; i < choice.audit->test_count; i++) {
        if (!choice.takes(choice.audit, i, choice.bits) || count++ >= most)
            continue;
        fputs(count > 1 ? ", " : "", out);
        escape_print(out, style, choice.audit->names[i]);
    }
    if (count > most)
        fprintf(out, " and %zu more", count - most);
}

void prose_audit_place(FILE *out, enum escape_style style, const struct record *record)
{
    const char *package = record->audit->package;
    escape_print(out, style, record->source);
    if (package && *package) {
        fputc(':', out);
        escape_print(out, style, package);
    }
    fprintf(out, ": %s", record->audit->problem->name);
}

void prose_mistake_result(FILE *out, enum escape_style style, const struct audit_record *audit,
                          const struct mistake_record *mistake, size_t most)
{
    struct choice catchers = {audit, catches_any, mistake->bit};
    if (audit->survivors & mistake->bit) {
        fputs("gets full marks", out);
        if (count_of(catchers) == 0)
            return;
        fputs(", because it loses no points on ", out);
    } else if (isnan(mistake->score)) {
        fputs("is caught by ", out);
    } else {
        fprintf(out, "scores %.10g of %.10g; caught by ", record_round(mistake->score),
                record_round(audit->most));
    }
    print_names(out, style, catchers, most);
}

void prose_coverage(FILE *out, enum escape_style style, const char *prefix,
                    const struct record *record, size_t most)
{
    const struct audit_record *audit = record->audit;
    const struct {
        const char *words;
        struct choice choice;
        size_t most;
    } lines[] = {
        {"tests that alone catch some mistake",
         {audit, catches_any, audit->caught_once},
         MISTAKE_LIMIT},
        {"tests that catch nothing that others do not",
         {audit, catches_none, audit->caught_once},
         most},
        {"tests that together catch all that the set does", {audit, suffices, 0}, MISTAKE_LIMIT},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        size_t count = count_of(lines[i].choice);
        if (count == 0)
            continue;
        fputs(prefix, out);
        prose_audit_place(out, style, record);
        fprintf(out, ": %s (%zu of %zu): ", lines[i].words, count, audit->test_count);
        print_names(out, style, lines[i].choice, lines[i].most);
        fputc('\n', out);
    }
}
