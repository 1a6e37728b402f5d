#include "run/evaluate/grader.h"

#include "base/array.h"
#include "run/evaluate/call.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Kattis's tools have no verdicts for too much memory or output.  The first row for a word is what
 * that word means. */
static const struct {
    enum run_verdict verdict;
    const char *word;
} words[] = {{RUN_AC, "AC"}, {RUN_WA, "WA"},   {RUN_TLE, "TLE"}, {RUN_RE, "RTE"},
             {RUN_JE, "JE"}, {RUN_MLE, "RTE"}, {RUN_OLE, "RTE"}};

static void write_grades(const struct grader_request *request, struct buffer *text)
{
    for (const struct grade *child = request->children; child < request->children + request->count;
         child++) {
        size_t row = 0;
        while (row + 1 < COUNT_OF(words) && words[row].verdict != child->verdict)
            row++;
        /* Python writes a whole number as 5.0, and graders in other languages may rely on that. */
        char line[64];
        int length =
            snprintf(line, sizeof line, "%s %.15g%s\n", words[row].word, child->score,
                     child->score == floor(child->score) && fabs(child->score) < 1e15 ? ".0" : "");
        buffer_append(text, line, (size_t)length);
    }
}

/* Returns false unless `text` is one verdict and one number. */
static bool read_grade(const char *text, struct grade *grade)
{
    text += strspn(text, " \t\r\n");
    size_t length = strcspn(text, " \t\r\n");
    char *end;
    double score = strtod(text + length, &end);
    if (end == text + length || end[strspn(end, " \t\r\n")] || !isfinite(score))
        return false;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strlen(words[i].word) == length && strncmp(text, words[i].word, length) == 0) {
            *grade = (struct grade){words[i].verdict, score};
            return true;
        }
    }
    return false;
}

char *call_grader(struct runner *runner, const struct built_program *grader,
                  const struct grader_request *request, struct grade *grade, struct error *error)
{
    struct buffer grades = {0};
    write_grades(request, &grades);
    struct call call = {.request = {.bounds = request->bounds,
                                    .input = blob_of_memory(grades.bytes, grades.length),
                                    .counts = grader->counts}};
    call_add_arguments(&call, request->arguments);

    struct run run;
    char text[EXIT_TEXT_BYTES], *failure = NULL;
    runner_run(runner, grader->build, &call.request, &run, error);
    if (!exit_is_clean(&run.exit_info))
        failure = xstrdup(run_text(&run, text));
    else if (!read_grade(blob_head(run.output, text, sizeof text, error), grade))
        failure = xformat("it prints \"%.100s\", and not a verdict and a score", text);
    else if (grade->verdict == RUN_JE)
        failure = xstrdup("its verdict is JE");
    run_free(&run);
    call_free(&call);
    buffer_free(&grades);
    return failure;
}
