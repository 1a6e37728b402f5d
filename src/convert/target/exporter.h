/* What a target uses to write packages.  After an error these functions do nothing, so that a
 * target need not check each call; nothing is published then. */
#ifndef LUCKYPIPE_CONVERT_TARGET_EXPORTER_H
#define LUCKYPIPE_CONVERT_TARGET_EXPORTER_H

#include "convert/target/target.h"
#include "package/formats/builder.h"
#include "package/model/scheme.h"
#include "pipeline/read/stream/sink.h"
#include "pipeline/write/writer.h"
#include "run/build/package_files.h"
#include "run/build/sources.h"

/* The markup of a statement. */

enum markup { MARKUP_TEXT, MARKUP_MARKDOWN, MARKUP_HTML, MARKUP_TEX };

enum {
    STATEMENT_TEXT_DESCRIPTION,
    STATEMENT_TEXT_INPUT,
    STATEMENT_TEXT_OUTPUT,
    STATEMENT_TEXT_HINT,
    STATEMENT_TEXT_PARTS
};

/* A statement.  Its parts are UTF-8, or NULL; one that is a single file is all description. */
struct statement_text {
    enum markup markup;
    const char *parts[STATEMENT_TEXT_PARTS];
    const struct vector *pictures; /* for Markdown that refers to them as Hydro does; or NULL */
    const char *language;          /* a code such as "en" or "zh_TW"; NULL if it is not known */
};

/* A file that means something only to the judge that it came from. */
struct draft_file {
    const char *name; /* within the package */
    unsigned mode;
    struct blob text;
};

struct draft_test {
    const char *name; /* in the source */
    struct blob input, answer;
    struct rules rules; /* the source's, until target_fit_rules has changed them to the target's */
    size_t number, sample_number; /* its place among the tests, and among the samples, from 1; 0 if
                                     it is not one */
    double points;                /* for a target without subtasks */

    double source_points;   /* what a checker is told that it is worth in the source */
    double scale;           /* by which its points have been multiplied since */
    bool is_all_or_nothing; /* its subtask gives nothing for a partial score */

    /* The files beside it in Kattis's format, such as a hint, each named by its suffix. */
    const struct draft_file *companions;
    size_t companion_count;
};

/* What a validator, a checker or an interactor may do, as far as its text shows. */
struct program_traits {
    unsigned score_sources; /* a bit for each source in its score_rule; 0 if it gives no score */
    bool uses_testlib;
    bool may_write_output; /* an interactor that writes output for a checker */
    bool may_read_stdin;
    bool may_call_exit;   /* Python's exit() or quit(), without "sys." */
    bool may_set_status;  /* by HYDRO_STATUS_WORD */
    bool may_use_context; /* see struct protocol */
};

/* One of the package's programs, with all the files that it is built from. */
struct draft_program {
    const struct program *program;
    const struct language *language; /* NULL if it is not in the table */
    const char *unavailable;         /* why it cannot be converted; or NULL */
    struct source_file *files;       /* each is extra unless it is compiled */
    size_t count;
    const struct source_file *main;
    const char *main_class;
    bool lacks_testlib;
    bool is_taken; /* the target gets it; set by target_fit_programs */

    struct program_traits traits;
};

/* A program as the target gets it.  All zeros means none. */
struct exported_program {
    const struct draft_program *resolved;
    const char *type;      /* of a checker_type, or of the adapter_protocol */
    const char *arguments; /* that all tests give it; or NULL */
    bool needs_adapter;
    bool needs_scripts; /* only to build and start it, since it has the target's protocol */
    bool gives_points;  /* that the target is to count */

    /* For an adapter within it: what each test is worth in the source, if all are worth the same;
     * otherwise 0. */
    double worth;
    bool is_told_worth;  /* instead, each test gives it that as one more argument */
    double points_scale; /* by which it multiplies points; 0 if it turns them into a share of the
                            test */
};

enum { SAMPLE_GROUP = 1 };

/* One problem, independent of any judge's layout, ready to be written.  All zeros is an empty
 * draft. */
struct draft {
    const char *path;              /* of its package in the source; "" for the root */
    const char *id;                /* lower-case letters and digits; unique among the drafts */
    const char *title;             /* UTF-8 */
    const struct problem *problem; /* NULL if it is foreign */
    const struct package_format *origin; /* NULL for loose files */
    const char *language_rules;          /* see struct language_rules; or NULL */
    struct limits limits;
    /* The source's own; without a description if it has none. */
    struct statement_text statement_text;

    struct vector translations; /* of struct statement_text, each in another language */
    /* Of struct draft_file: those that the statement shows, unless it is HTML. */
    struct vector pictures;
    /* The statement as PDF, or as HTML with its pictures embedded; no name if none. */
    struct draft_file page;

    const struct package *package;

    /* The package's metadata, with the keys of Kattis's legacy format, "id", and the list "tags". A
     * target removes what it writes, and the rest gets a warning. */
    json_t *metadata;
    struct draft_program *programs;
    size_t program_count;

    bool has_own_title;
    bool is_copied;        /* it is in the target's format already, so `files` is all of it */
    bool has_only_numbers; /* in its answers; known only if a tolerance applies */
    bool keeps_tree;       /* the target can hold the source's groups as they are */
    bool has_own_subtasks; /* those of the built-in problem's statement */
    bool needs_program;    /* one of the package's programs is needed to judge an output */

    /* Set by target_fit_programs.  A checker beside an interactor judges what that writes. */
    struct exported_program checker, interactor, validator;

    struct scheme scheme; /* the source's */
    struct vector cases;  /* of struct draft_test, like the scheme's */

    /* Set by target_fit.  Unless the draft keeps its tree, the root sums SAMPLE_GROUP and the
     * subtasks.  A subtask's children are leaves, and its `item` is its number.  A subtask that is
     * summed has a name only if the source gave it one; any other has its own points.  A target
     * that scores subtasks in another way changes the tree to match. */
    struct groups groups;
    bool is_scored;
    struct vector samples, tests; /* copies of cases, in order */
    struct vector files;
    struct arena texts;
};

/* Frees a draft. */
void draft_free(struct draft *draft);

/* Returns the test at an index of a list of struct draft_test. */
static inline struct draft_test *draft_test(const struct vector *tests, size_t index)
{
    return (struct draft_test *)tests->items + index;
}

/* Returns the case that a leaf of the draft's groups stands for. */
static inline struct draft_test *draft_case(const struct draft *draft, const struct node *leaf)
{
    return draft_test(&draft->cases, leaf->item);
}

/* Returns the group of the draft's samples. */
static inline struct node *draft_samples(const struct draft *draft)
{
    return groups_node(&draft->groups, SAMPLE_GROUP);
}

#define FOR_SUBTASKS(group, draft)                                                                 \
    for (struct node * (group) = node_next(&(draft)->groups, draft_samples(draft)); (group);       \
         (group) = node_next(&(draft)->groups, group))

/* Whether the name of any of the draft's `files` matches a glob. */
bool draft_has_file(const struct draft *draft, const char *pattern);

/* Returns the text under a key of the draft's metadata, or NULL. */
const char *draft_metadata(const struct draft *draft, const char *key);

/* Removes a key from the draft's metadata.  Returns its value for the caller to free, or NULL. */
json_t *draft_take_metadata(struct draft *draft, const char *key);

/* Removes the tags from the draft's metadata.  Returns `start` followed by them, with spaces
 * between and dashes for the spaces within. */
const char *draft_take_tags(struct draft *draft, const char *start);

/* Returns the tree of groups that the target gets. */
static inline const struct groups *draft_tree(const struct draft *draft)
{
    return draft->keeps_tree ? &draft->scheme.groups : &draft->groups;
}

/* Whether any of the draft's subtasks has a name. */
bool draft_has_subtasks(const struct draft *draft);

/* Returns what a test is worth in the source, where it is worth `points` in the target. */
double draft_source_points(const struct draft_test *test, double points);

/* Whether the target is to count the scores that the draft's checker or interactor gives. */
static inline bool draft_has_partial_scores(const struct draft *draft)
{
    return draft->checker.gives_points || draft->interactor.gives_points;
}

/* Returns the draft's full score. */
double draft_total(const struct draft *draft);

struct exporter {
    /* Set by the caller. */
    const struct target *target;
    struct writer *writer;
    struct store *store; /* holds the drafts' texts */
    struct warnings *warnings;
    struct error *error;
    size_t packages;

    size_t number;             /* of the current package, from 1 */
    const struct draft *draft; /* the current one; the caller sets it when it begins a draft */
    char folder[NAME_BYTES];   /* the current package's: empty, or with a final slash */
    uint64_t bytes;            /* written into that folder */
    uint64_t nested_files;     /* written into folders below it */
    char refusal[ERROR_BYTES]; /* why this package cannot be converted; or empty */
    bool has_warned_of_scores; /* in this package */
    json_t *said;              /* the warnings given, as keys, so that each is given once */
    struct blob_writer whole;  /* for ARRANGE_ONE_FILE */
    struct strings notes; /* in pairs: a place in the source, and what was changed or dropped */
};

/* Fits a draft to the target, and writes it as the next package, unless it is refused. */
void exporter_write(struct exporter *self, struct draft *draft);

/* Writes what the target needs after the last package. */
void exporter_finish(struct exporter *self);

/* Frees the exporter's memory. */
void exporter_free(struct exporter *self);

/* Whether writing may go on. */
static inline bool exporter_is_ok(const struct exporter *self)
{
    return !error_is_set(self->error);
}

/* Refuses the package, before any of it is written.  The first reason counts. */
void export_refuse(struct exporter *self, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds a note for the user about a file of the source or, if `place` is NULL, the package. */
void export_note(struct exporter *self, const char *place, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Lists something as dropped, like export_note, and also warns of it. */
void export_drop(struct exporter *self, const char *place, const char *kind, const char *format,
                 ...) PRINTF_LIKE(4, 5);

/* Warns of something that affects judging, or whether the judge will accept the package. */
void export_warn(struct exporter *self, const char *kind, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Like export_warn, for a change to the package's scoring. */
void export_warn_of_scores(struct exporter *self, const char *kind, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Writes a file.  Here and below, names are relative to the package's folder. */
void export_file(struct exporter *self, const char *name, struct blob text);

/* Writes a file that holds a text. */
void export_text(struct exporter *self, const char *name, const char *text);

/* Writes a draft's file into a folder, with its mode. */
void export_file_in(struct exporter *self, const char *folder, struct draft_file file);

/* Writes a value as a JSON file, and frees the value. */
void export_json(struct exporter *self, const char *name, json_t *value);

/* Writes a value as a YAML file, and frees the value. */
void export_yaml(struct exporter *self, const char *name, json_t *value);

/* Like export_yaml, with lines of comments first. */
void export_commented_yaml(struct exporter *self, const char *name, const char *comments,
                           json_t *value);

/* Sets a key of a mapping, which takes ownership of the value. */
void export_set(struct exporter *self, json_t *mapping, const char *key, json_t *value);

/* Appends to a list, which takes ownership of the value. */
void export_append(struct exporter *self, json_t *list, json_t *value);

/* Returns the settings behind the draft's language rules, if they are the target judge's own; or
 * NULL. */
json_t *export_language_rules(struct exporter *self);

/* Returns a JSON number: an integer if the value is whole. */
json_t *export_number(double value);

/* The names of a test's two files. */
struct test_names {
    char input[128], answer[128];
};

/* Returns STEMnumber.in and its answer's name.  The number is padded to as many digits as `count`
 * has. */
struct test_names export_names(const char *stem, size_t number, size_t count,
                               const char *answer_suffix);

/* Writes a test's input and answer. */
void export_test(struct exporter *self, const struct draft_test *test,
                 const struct test_names *names);

/* Returns the names that export_tests gives to a leaf's test.  A sample's begin with "sample". */
struct test_names export_leaf_names(const struct exporter *self, const struct node *leaf);

/* Writes each test as STEMnumber.in and STEMnumber.out, with numbers from `before` + 1. */
void export_tests(struct exporter *self, const struct vector *tests, const char *stem,
                  size_t before);

/* Reads a blob.  Returns a text that lasts as long as the draft, or "" after an error. */
const char *export_load(struct exporter *self, struct draft *draft, struct blob text);

/* Puts bytes into the store, and returns their blob. */
struct blob export_store(struct exporter *self, const char *bytes, size_t length);

/* Closes `printing`.  Returns a copy of its text that lasts as long as the draft, or "" after an
 * error. */
const char *export_keep(struct exporter *self, struct draft *draft, struct printing *printing);

#endif
