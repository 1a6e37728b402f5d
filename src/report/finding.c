#include "report/finding.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <string.h>

static bool is_reported(const struct member *member)
{
    return member->role == ROLE_INPUT || (member->role == ROLE_ANSWER && !member->partner);
}

/* When validating, an input's partner is another input. */
static const struct member *answer_of(const struct member *member)
{
    return member->partner && member->partner->role == ROLE_ANSWER ? member->partner : NULL;
}

static const struct member *culprit_of(const struct member *member)
{
    const struct member *answer = answer_of(member);
    return answer && !member->fault && answer->fault ? answer : member;
}

static const char *shown_name(const struct source *source, const struct member *member)
{
    if (source->kind != SOURCE_SINGLE)
        return member->name;
    return member->role == ROLE_INPUT ? source->label : source->answer_path;
}

static void word_fault(const struct source *source, const struct member *culprit,
                       struct error *message)
{
    char answer[NAME_BYTES];
    if (culprit->message) {
        error_set(message, "%s", culprit->message);
    } else if (culprit->fault == FAULT_NO_INPUT) {
        error_set(message, "no input for this answer");
    } else if (culprit->fault == FAULT_NO_ANSWER) {
        layout_written_answer(culprit->name, answer);
        error_set(message, "no answer for this input (such as %s%s)", answer,
                  source->kind == SOURCE_SINGLE ? " beside it" : "");
    }
}

bool finding_of(const struct source *source, const struct member *member, struct finding *finding)
{
    if (!is_reported(member))
        return false;
    const struct member *answer = answer_of(member), *culprit = culprit_of(member);
    finding->bundle = source->kind == SOURCE_SINGLE ? NULL : source->label;
    finding->test = shown_name(source, member);
    finding->answer = answer ? shown_name(source, answer) : NULL;
    finding->fault = culprit->fault;
    finding->file =
        finding->fault == FAULT_MISMATCH ? finding->answer : shown_name(source, culprit);
    finding->problem = member->findings.problem;
    finding->line = culprit->line;
    finding->difference = (struct difference){0};
    finding->message.text[0] = '\0';
    word_fault(source, culprit, &finding->message);
    return true;
}

static const char *hint_for(const struct excerpt *archived)
{
    return memchr(archived->bytes, '\0', excerpt_kept(archived)) ? UTF16_ADVICE : "";
}

void finding_explain(struct finding *finding, const struct difference *difference,
                     const char *excuse)
{
    if (!difference) {
        error_set(&finding->message, "wrong answer; the first difference is not shown: %s", excuse);
        return;
    }
    finding->difference = *difference;
    finding->line = difference->line;

    char query[32] = "", archived[EXCERPT_TEXT_BYTES], right[EXCERPT_TEXT_BYTES];
    if (!difference->has_right || finding->problem->match)
        finding->difference.query = 0;
    else
        snprintf(query, sizeof query, " to query %" PRIu64, difference->query);
    excerpt_text(&difference->archived, archived);
    excerpt_text(&difference->right, right);
    const char *hint = hint_for(&difference->archived);
    if (!difference->has_archived)
        error_set(&finding->message, "wrong answer%s: expected \"%s\", found the end of the file",
                  query, right);
    else if (!difference->has_right)
        error_set(&finding->message, "wrong answer: expected the end of the file, found \"%s\"%s",
                  archived, hint);
    else
        error_set(&finding->message, "wrong answer%s: expected \"%s\", found \"%s\"%s", query,
                  right, archived, hint);
}

static void print_place(FILE *out, enum escape_style style, const char *bundle, const char *name)
{
    if (bundle) {
        escape_print(out, style, bundle);
        fputc(':', out);
    }
    escape_print(out, style, name);
}

void finding_print_name(FILE *out, enum escape_style style, const struct finding *finding)
{
    print_place(out, style, finding->bundle, finding->test);
}

void finding_print_fault(FILE *out, enum escape_style style, const struct finding *finding)
{
    print_place(out, style, finding->bundle, finding->file);
    if (finding->line > 0)
        fprintf(out, ":%" PRIu64, finding->line);
    fputs(": ", out);
    escape_print(out, style, finding->message.text);
}

const char *fault_name(enum fault fault, bool validating)
{
    static const char *const names[] = {
        [FAULT_NONE] = "none",           [FAULT_MALFORMED] = "malformed",
        [FAULT_BAD_NAME] = "bad-name",   [FAULT_DUPLICATE] = "duplicate",
        [FAULT_BAD_LINK] = "no-content", [FAULT_NO_ANSWER] = "no-answer",
        [FAULT_NO_INPUT] = "no-input",   [FAULT_MISMATCH] = "mismatch",
    };
    return validating && fault == FAULT_MALFORMED ? "invalid" : names[fault];
}

static void count(struct score *score, bool failed)
{
    score->passed += !failed;
    score->failed += failed;
}

bool summary_of(const struct source *source, struct summary *summary, struct error *error)
{
    *summary = (struct summary){.source = source};
    bool has_input = false;
    for (size_t i = 0; i < source->catalog.count; i++) {
        const struct member *member = source->catalog.members[i];
        has_input |= member->role == ROLE_INPUT;
        summary->skipped += member->role == ROLE_OTHER;
        if (!is_reported(member))
            continue;
        bool failed = culprit_of(member)->fault;
        count(&summary->total, failed);
        if (member->findings.problem)
            count(&summary->problems[problem_index(member->findings.problem)], failed);
    }
    return has_input || error_set(error, "no tests found: no file is named like an input, such as "
                                         "1.in (-v lists the skipped files)");
}
