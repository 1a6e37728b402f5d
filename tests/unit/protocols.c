/* What each checker protocol makes of an exit status, a message and the feedback files. */
#include "../support/tap.h"

#include "package/formats/packages.h"
#include "run/evaluate/checker_result.h"
#include "run/sandbox/file_bundle.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS = 20 }; /* of the test */

/* What a checker did.  A negative status is a signal, and any text may be NULL. */
struct behaviour {
    int status;
    const char *errors, *output;
    const char *file, *content; /* in the feedback folder */
    const char *second_file;    /* with the same content */
};

/* The order suits the table below. NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding) */
struct example {
    enum points_way way;
    struct behaviour behaviour;
    char kind;     /* A accepts, R rejects, J blames the jury, F fails */
    double points; /* that the test then gives */
};

static struct blob blob_of_text(const char *text)
{
    return blob_of_memory(text ? text : "", text ? strlen(text) : 0);
}

static void read_result(struct checker_result *result, const struct protocol *protocol,
                        struct behaviour behaviour)
{
    struct error error = {0};
    struct buffer files = {0};
    const char *names[] = {behaviour.file, behaviour.second_file};
    for (size_t i = 0; i < 2 && names[i]; i++) {
        char path[64];
        snprintf(path, sizeof path, FEEDBACK_FOLDER "/%s", names[i]);
        file_bundle_add(sink_of_buffer(&files), path, blob_of_text(behaviour.content), &error);
    }
    struct run run = {.exit_info = {behaviour.status < 0 ? CAUSE_SIGNAL : CAUSE_EXIT,
                                    .number = abs(behaviour.status)},
                      .errors = blob_of_text(behaviour.errors),
                      .output = blob_of_text(behaviour.output),
                      .product = files.length > 0 ? blob_of_memory(files.bytes, files.length)
                                                  : blob_of_text("")};
    checker_result_read(result, protocol, &run, POINTS, &error);
    buffer_free(&files);
}

/* Reads each example by `protocol`, with the example's own way of giving points. */
static void try_examples(struct protocol protocol, const struct example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct checker_result result;
        protocol.points = examples[i].way;
        read_result(&result, &protocol, examples[i].behaviour);
        double points =
            result.score.unit == SCORE_POINTS ? result.score.amount : POINTS * result.score.amount;
        if (result.score.unit == SCORE_FLOORED_SHARE)
            points = floor(points + 1e-9);
        REQUIRE("ARJF"[result.kind] == examples[i].kind && fabs(points - examples[i].points) < 1e-9,
                "example %zu gives %c and %g points: %s", i, "ARJF"[result.kind], points,
                result.summary);
    }
}

#define TRY(protocol, examples)                                                                    \
    try_examples(protocol, examples, sizeof(examples) / sizeof *(examples))

static void testlib(void)
{
    static const struct example examples[] = {
        {POINTS_SHARE, {.status = 0}, 'A', 20},
        {POINTS_SHARE, {.status = 1}, 'R', 0},
        {POINTS_SHARE, {.status = 2}, 'R', 0},
        {POINTS_SHARE, {.status = 3}, 'J', 0},
        {POINTS_SHARE, {.status = 5}, 'F', 0},
        {POINTS_SHARE, {.status = -SIGSEGV}, 'F', 0},
        {POINTS_SHARE, {7, .errors = "points 0.25 so far"}, 'R', 5},
        {POINTS_SHARE, {7, .errors = "debug\npoints 1"}, 'A', 20},
        {POINTS_SHARE, {7, .errors = "points 40"}, 'R', 8},
        {POINTS_SHARE, {7, .errors = "points 140"}, 'F', 0},
        {POINTS_SHARE, {7, .errors = "points -1"}, 'F', 0},
        {POINTS_SHARE, {7, .errors = "no points 1"}, 'F', 0},
        {POINTS_SHARE, {1, .errors = "points 1"}, 'R', 0},
        {POINTS_SHARE, {46, .errors = "partially correct (30) close"}, 'R', 6},
        {POINTS_SHARE, {0, .errors = "partially correct (0)"}, 'R', 0},
        {POINTS_SHARE, {166, .errors = "partially correct (150)"}, 'A', 20},
        {POINTS_SHARE, {1, .errors = "partially correct (sort of)"}, 'R', 0},
        {POINTS_ABSOLUTE, {7, .errors = "points 12.5"}, 'R', 12.5},
        {POINTS_ABSOLUTE, {7, .errors = "points 20"}, 'A', 20},
        {POINTS_PERCENT, {7, .errors = "points 1"}, 'R', 0.2},
        {POINTS_NONE, {7, .errors = "points 1"}, 'F', 0},
    };
    TRY(protocol_testlib, examples);
}

static void dmoj(void)
{
    static const struct example examples[] = {
        {POINTS_DMOJ, {7, .errors = "points 3\n"}, 'A', 3},
        {POINTS_DMOJ, {7, .errors = "points 3.5\n"}, 'F', 0},
        {POINTS_DMOJ, {7, .errors = "points 21\n"}, 'F', 0},
        {POINTS_COCI, {7, .errors = "partial 1/4"}, 'A', 5},
        {POINTS_COCI, {7, .errors = "partial 1/0"}, 'F', 0},
        {POINTS_PEG, {1, .output = "3\n4\n"}, 'A', 15},
        {POINTS_PEG, {1, .output = "0\n4\n"}, 'R', 0},
        {POINTS_PEG, {0, .output = "fine\n"}, 'A', 20},
    };
    TRY(protocol_testlib, examples);
}

static void hydro(void)
{
    static const struct example examples[] = {
        {POINTS_HYDRO, {1, .errors = "ok fine"}, 'A', 20},
        {POINTS_HYDRO, {0, .errors = "wrong answer"}, 'R', 0},
        {POINTS_HYDRO, {.status = 0}, 'R', 0},
        {POINTS_HYDRO, {.status = 1}, 'F', 0},
        {POINTS_HYDRO, {3, .errors = "FAIL bad answer"}, 'J', 0},
        {POINTS_HYDRO, {7, .errors = "points 0.33"}, 'R', 6},
        {POINTS_HYDRO, {7, .errors = "points 100"}, 'A', 20},
        {POINTS_HYDRO, {0, .errors = "partially correct (100)"}, 'R', 20},
        {POINTS_HYDRO, {0, .errors = "wrong answer score(7) status(1)"}, 'A', 7},
        {POINTS_LEMON, {0, .file = "score", .content = "7.9"}, 'R', 7},
        {POINTS_LEMON, {0, .file = "score", .content = "20"}, 'A', 20},
        {POINTS_LEMON, {.status = 0}, 'R', 0},
        {POINTS_SYZOJ, {0, .output = "100"}, 'A', 20},
        {POINTS_SYZOJ, {0, .output = "49"}, 'R', 9},
        {POINTS_SYZOJ, {0, .output = "none"}, 'F', 0},
    };
    TRY(((struct protocol){TESTLIB_ARGUMENTS, .blames_jury = TESTLIB_FAIL}), examples);
}

static void kattis(void)
{
    static const struct example examples[] = {
        {POINTS_NONE, {.status = 42}, 'A', 20},
        {POINTS_NONE, {.status = 43}, 'R', 0},
        {POINTS_NONE, {.status = 0}, 'F', 0},
        {POINTS_KATTIS, {42, .file = "score.txt", .content = "123.5\n"}, 'A', 123.5},
        {POINTS_KATTIS, {.status = 42}, 'F', 0},
        {POINTS_KATTIS, {43, .file = "score.txt", .content = "5"}, 'F', 0},
        {POINTS_EITHER_VERDICT, {43, .file = "score.txt", .content = "5"}, 'R', 5},
        {POINTS_EITHER_VERDICT, {42, .file = "score.txt", .content = "5"}, 'A', 5},
        {POINTS_KATTIS_2025, {.status = 42}, 'A', 20},
        {POINTS_KATTIS_2025, {42, .file = "score_multiplier.txt", .content = "0.5"}, 'A', 10},
        {POINTS_KATTIS_2025, {42, .file = "score_multiplier.txt", .content = "2"}, 'F', 0},
        {POINTS_KATTIS_2025, {42, .file = "score.txt", .content = "many"}, 'F', 0},
        {POINTS_KATTIS_2025, {43, .file = "score.txt", .content = "5"}, 'F', 0},
        {POINTS_KATTIS_2025,
         {42, .file = "score.txt", .content = "1", .second_file = "score_multiplier.txt"},
         'F',
         0},
        {POINTS_ON_REJECTION, {43, .file = "score.txt", .content = "5"}, 'R', 5},
        {POINTS_ON_REJECTION, {42, .file = "score.txt", .content = "5"}, 'A', 20},
    };
    TRY(protocol_kattis, examples);
}

static void validators(void)
{
    static const struct example examples[] = {
        {POINTS_NONE, {.status = 0}, 'A', 20},
        {POINTS_NONE, {.status = 3}, 'R', 0},
        {POINTS_NONE, {.status = -SIGABRT}, 'R', 0},
        {POINTS_NONE, {.status = -SIGSEGV}, 'F', 0},
    };
    TRY(protocol_testlib_validator, examples);
}

static void messages(void)
{
    static const struct {
        struct behaviour behaviour;
        const char *summary;
        bool has_crashed;
    } examples[] = {
        {{1, .errors = "  wrong\n\tanswer \n", .output = "unused"}, "wrong answer", false},
        {{1, .errors = "\n", .output = "from its output"}, "from its output", false},
        {{1, .errors = "unused", .file = "judgemessage.txt", .content = "from the file"},
         "from the file",
         false},
        {{1, .errors = "Traceback (most recent call last):\n  File\nValueError: x\n"},
         "ValueError: x",
         true},
    };
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        struct checker_result result;
        read_result(&result, &protocol_testlib, examples[i].behaviour);
        REQUIRE(strcmp(result.summary, examples[i].summary) == 0 &&
                    result.has_crashed == examples[i].has_crashed,
                "example %zu says \"%s\"", i, result.summary);
    }
}

int main(void)
{
    RUN(testlib);
    RUN(dmoj);
    RUN(hydro);
    RUN(kattis);
    RUN(validators);
    RUN(messages);
    return tap_done();
}
