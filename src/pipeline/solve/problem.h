/* What the rest of the program knows of a problem.  A test is a header, whose last variable is a
 * count, and then that many items.  Problems do no I/O, and their functions may run on any thread.
 * To add one, fill in a struct problem and list it in table.c. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_PROBLEM_H
#define LUCKYPIPE_PIPELINE_SOLVE_PROBLEM_H

#include "base/buffer.h"
#include "base/escape.h"
#include "pipeline/solve/kernels/kernel.h"

enum { PROBLEM_LIMIT = 8, MAX_VARIABLES = 4, MAX_SUBTASKS = 3 };

struct range {
    uint64_t least, most;
};

/* For a string, the ranges bound its length. */
struct variable {
    const char *name;
    bool is_string;
    struct range accepted; /* by solve and verify */
    struct range stated;   /* by the statement, which validate enforces */
    char separator;        /* what follows it in the statement's layout */
};

/* A test's header.  Once prepared it is immutable, and shared by all threads that work on the test.
 */
struct setup {
    const struct problem *problem;
    uint64_t values[MAX_VARIABLES - 1];
    struct buffer string; /* the header's string, until it is prepared */
    uint64_t derived;     /* set by prepare */
    void *index;          /* set by prepare: NULL, or memory that free() releases */
};

enum { SAYS_YES = 1, SAYS_NO = 2 };

/* What a test, or a stretch of its items, held. */
struct tally {
    uint64_t items;
    uint64_t hits;  /* items that got a yes */
    unsigned kinds; /* the kinds of answer given; set by conclude */
    struct range seen[MAX_VARIABLES];
};

/* How far a string item has been matched.  All zeros is the start. */
struct cursor {
    uint64_t block, used;
    bool lost;
};

/* A test's first token, from which --problem auto guesses. */
struct opening {
    const struct excerpt *text;
    bool is_number; /* digits, perhaps signed */
};

/* The test goes to the problem that finds its first token most like its own; on a tie, the first.
 */
enum resemblance {
    RESEMBLANCE_NONE,
    RESEMBLANCE_POSSIBLE,
    RESEMBLANCE_LIKELY,
    RESEMBLANCE_CERTAIN
};

/* The letter case of an answer. */
struct spelling {
    uint32_t capitals;        /* how many, modulo 2^32 */
    uint32_t capital_letters; /* bit 0 is set if an A occurs, and so on */
    char first_letter;        /* or 0 */
};

/* Another problem with the same tests, whose answers differ only in the letter case of `yes`. */
struct variant {
    const struct problem *problem;
    /* Whether an archived answer, right or wrong, was written for the variant. */
    bool (*is_meant)(struct spelling archived);
    /* Whether an answer that is right apart from its case uses the variant's spelling throughout.
     */
    bool (*is_spelt_right)(struct spelling archived, uint64_t hits);
};

/* The statement that convert puts into a package, in plain text.  An empty line separates
 * paragraphs. */
struct statement {
    const char *title, *description, *input, *output;
    const char *subtasks[MAX_SUBTASKS]; /* the bounds of each */
    const char *sample;                 /* an input */
    const char *solution;               /* in C++ */
};

struct generator;
struct mistakes;

/* What generate --strong uses in place of the problem's own two functions. */
struct strong_generator {
    uint64_t least_tests; /* the fewest tests that catch every mistake of the catalog */
    uint64_t usual_tests;
    char *(*header)(struct generator *generator, char *out);
    char *(*item)(struct generator *generator, char *out);
};

/* Functions that take `out` append answer text and return its end.  They write nothing when it
 * is NULL, and at most ANSWER_GROWTH bytes for each byte of the test. */
enum { ANSWER_GROWTH = 7 };

struct problem {
    const char *name;
    const char *item, *items; /* "query", "queries" */
    const char *yes, *no;     /* the two kinds of answer */
    /* Its tests and answers have so rare a shape that no other problem's could be mistaken for
     * them. */
    bool is_distinctive;
    const struct variant *variant; /* or NULL */
    /* NULL for a problem that is never guessed. */
    enum resemblance (*resemblance)(const struct opening *opening);

    size_t header_count;
    struct variable variables[MAX_VARIABLES]; /* the header's, then the item */

    /* Derives what answering needs from the header.  Returns false if memory for that runs out. */
    bool (*prepare)(struct setup *setup);

    /* For items that are numbers.  A batch may be overwritten. */
    char *(*answer)(const struct setup *setup, uint64_t value, struct tally *tally, char *out);
    char *(*answer_batch)(const struct setup *setup, struct batch *batch, struct tally *tally,
                          char *out);

    /* For items that are strings, which come in pieces.  An item is a hit if its cursor is not
     * lost. */
    void (*match)(const struct setup *setup, struct cursor *cursor, const char *text,
                  size_t length);

    char *(*conclude)(const struct setup *setup, struct tally *tally, char *out);

    /* The points of each subtask, and the first one that a test fits.  NULL if there are none. */
    unsigned subtask_points[MAX_SUBTASKS];
    unsigned (*subtask)(const struct tally *tally);

    const struct statement *statement;
    const struct mistakes *mistakes; /* see mistake.h; may be NULL */

    /* See generator.h. */
    size_t generator_state_bytes, generator_line_bytes;
    char *(*generate_header)(struct generator *generator, char *out);
    char *(*generate_item)(struct generator *generator, char *out);
    const struct strong_generator *strong; /* may be NULL */
};

/* The built-in problems: at most PROBLEM_LIMIT, and then NULL. */
extern const struct problem *const problems[];

/* Returns the problem that --problem auto chooses for a test with this first token. */
const struct problem *problem_guess(const struct opening *opening);

/* Returns the length of the longest first token that any problem accepts. */
uint64_t problem_longest_opening(void);

/* Returns the problem that parses this one's tests: itself, unless it is another's variant. */
const struct problem *problem_behind(const struct problem *problem);

/* Returns the index of a problem in `problems`. */
size_t problem_index(const struct problem *problem);

/* Whether a test is within the statement's bounds. */
bool problem_admits(const struct problem *problem, const struct tally *tally);

/* A range with no value.  Widening it gives the other range. */
#define RANGE_EMPTY ((struct range){UINT64_MAX, 0})

/* Widens a range to include another. */
static inline void range_widen(struct range *range, struct range other)
{
    range->least = other.least < range->least ? other.least : range->least;
    range->most = other.most > range->most ? other.most : range->most;
}

/* Whether `inner` lies within `range`. */
static inline bool range_holds(struct range range, struct range inner)
{
    return inner.least >= range.least && inner.most <= range.most;
}

#endif
