/* What a judge's reader uses to add one package to a dataset.  Names are relative to the package's
 * folder.  A fault in the package becomes a defect; only a failed temporary file sets the error. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_BUILDER_H
#define LUCKYPIPE_PACKAGE_FORMATS_BUILDER_H

#include "package/compare/comparison.h"
#include "package/compare/stripped_md5.h"
#include "package/formats/configuration.h"
#include "package/model/dataset.h"

#include <string.h>

/* The group that a test is added to, with the settings that the test inherits from it. */
struct place {
    uint32_t group;         /* its parent among the dataset's nodes */
    const char *group_name; /* of the nearest group that has one */
    struct rules rules;
    double points, reject_points;
    bool halts;
    bool is_sample; /* even if its group is not */
};

struct builder {
    struct dataset *dataset;
    struct error *error;
    char folder[NAME_BYTES]; /* empty, or with a final slash */
    struct package package;
    struct place top; /* its rules become the package's */
    struct language_rules language_rules;
    json_t *stated_language_rules;
    json_t *metadata; /* becomes the package's */
    size_t first_defect;
    const struct member *list;        /* the file that lists the tests, for messages */
    bool (*claims)(const char *name); /* which files in its folder, besides tests, belong to it;
                                         NULL for all */
    const char *path;             /* of the package, if its folder is shared with others; or NULL */
    bool has_left_out_tests;      /* by --include or --exclude */
    struct program *last_program; /* of the package's list */
    struct program *unlisted_programs; /* those that the command does not need */
    json_t *constants; /* for {{name}} in the files that are read from now on; or NULL */
};

/* What a judge's list of digests should say of a file. */
struct file_facts {
    struct digest sha256;
    struct stripped stripped;
};

struct restater {
    /* Takes a name from the list's folder.  Returns NULL if the list's entry for the file is to
     * stay. */
    const struct file_facts *(*facts_of)(void *context, const char *folder, const char *name);
    void *context;
};

/* A JSON file in which a judge keeps digests. */
struct digest_list {
    const char *name;
    size_t indent;
    /* Updates the digests in the list. */
    void (*restate)(json_t *list, struct restater restater);
};

struct package_format {
    const char *name;  /* for programs */
    const char *title; /* for people */
    /* Reads a package, given a configuration file, with the builder at its folder.  Returns false,
     * having added nothing, if the file does not mark a package of this judge. */
    bool (*read)(struct builder *builder, const char *file);
    /* Whether a file that the reader has not used is known to have no effect on judging, going by
     * its place in the package.  May be NULL.  The kinds of file that have no effect in any package
     * are in pipeline/read/naming/purpose.c. */
    bool (*sets_aside)(const char *name);
    struct rules rules;         /* unless a package says otherwise */
    struct limits usual_limits; /* where a package states none; 0 for luckypipe's own */
    bool is_unread;      /* only its tests are found; its settings and programs are not applied */
    bool reads_only_ans; /* the judge does not read an answer that is named .out */
    bool comes_from_windows;           /* so its line ends are no part of its tests */
    bool runs_pypy;                    /* for programs in Python */
    bool refuses_repeated_keys;        /* in YAML */
    const struct digest_list *digests; /* or NULL */
};

/* A folder that starts with this is from the source's root instead. */
#define BUILDER_FROM_ROOT "/"

/* The irregularities that most judges ignore: whitespace at the ends of lines, and at the end. */
enum {
    LINES_OF_A_JUDGE =
        ODD_CRLF | ODD_LONE_CR | ODD_TRAILING | ODD_NO_FINAL_LF | ODD_END | ODD_BLANK_TAIL
};

/* Sets `full` to a file's name from the source's root.  Returns false if no member could have that
 * name; `full` then holds the name as it was given. */
bool builder_full_name(const struct builder *builder, const char *folder, const char *name,
                       char full[NAME_BYTES]);

/* Returns a member's name from the package's folder. */
const char *builder_relative_name(const struct builder *builder, const struct member *member);

/* Like builder_find, but also finds a file that the user has left out.  Sets `full` as
 * builder_full_name does. */
const struct member *builder_find_any(const struct builder *builder, const char *folder,
                                      const char *name, char full[NAME_BYTES]);

/* Returns a file of the package, or NULL if it is absent or the user has left it out.  `folder` is
 * "" or ends in a slash. */
const struct member *builder_find(const struct builder *builder, const char *folder,
                                  const char *name);

/* Whether the package has any file in a folder. */
bool builder_has_folder(const struct builder *builder, const char *folder);
struct span builder_below(const struct builder *builder,
                          const char *folder); /* the members in a folder; see dataset_below */

/* Lists the members that may be tests in a folder or, with `is_deep`, at any depth below it, in
 * natural order.  The caller frees the list. */
struct vector builder_list(struct builder *builder, const char *folder, bool is_deep);

/* Sorts a list of members into the order of their container. */
void builder_sort_by_position(struct vector *members);

/* Finds an input's answer by trying each suffix in place of the input's last.  The suffixes end
 * with NULL. */
const struct member *builder_find_answer(const struct builder *builder, const struct member *input,
                                         const char *const *suffixes);

/* Reads a file's text, and marks the file as configuration.  Returns false if it is absent or
 * unreadable; an unreadable file also gets a defect.  The caller frees the text. */
bool builder_read_text(struct builder *builder, const struct member *file, struct buffer *text);

/* Like builder_read_text, but parses the file as YAML.  Returns NULL on failure. */
json_t *builder_read_yaml(struct builder *builder, const struct member *file);

/* Like builder_read_yaml, for JSON. */
json_t *builder_read_json(struct builder *builder, const struct member *file);

/* Like builder_read_yaml, for TOML. */
json_t *builder_read_toml(struct builder *builder, const struct member *file);

/* Like builder_read_yaml, for XML. */
json_t *builder_read_xml(struct builder *builder, const struct member *file);

/* Like builder_read_yaml, for INI. */
json_t *builder_read_ini(struct builder *builder, const struct member *file);

/* Returns a defect of this package, without a message, for dataset_add_defect. */
struct defect builder_defect(const struct builder *builder, enum fault_kind kind, const char *file,
                             uint64_t line);

/* Adds a defect in the file that lists the tests, at the line of the mapping `where` if that is
 * known. */
void builder_add_fault(struct builder *builder, const json_t *where, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Like builder_find, but adds a defect if the file is absent.  The file counts as declared. */
const struct member *builder_require(struct builder *builder, const char *folder, const char *name,
                                     const json_t *where);

/* Returns the list under a key, or NULL.  Adds a defect if the key holds something else. */
const json_t *builder_get_list(struct builder *builder, const json_t *mapping, const char *key);

/* Adds a group, whose name is copied, and returns the place within it. */
struct place builder_enter(struct builder *builder, const struct place *outer, struct node group);

/* Adds a test at a place.  The answer may be NULL. */
void builder_add_test(struct builder *builder, const struct member *input,
                      const struct member *answer, const struct place *place);

/* Adds a test that the configuration names at `where`.  Each file is looked for in each of the
 * folders, which end with NULL.  The answer's name may be NULL. */
void builder_add_listed(struct builder *builder, const char *const *folders, const char *input,
                        const char *answer, const struct place *place, const json_t *where);

/* Like builder_add_listed, for a test whose input is generated if it is absent, and whose answer is
 * then made by a solution.  The generation is copied.  It may be NULL for an input that must exist.
 */
void builder_add_makeable(struct builder *builder, const char *input, const char *answer,
                          const struct generation *generation, const struct place *place);

/* Adds the answers among `files` that have no input by any layout. */
void builder_add_orphans(struct builder *builder, const struct vector *files);

/* Records that a file must have the digest in `hex`.  Adds a defect if that is not a digest. */
void builder_add_checksum(struct builder *builder, struct checksum checksum, const char *hex);

/* Whether a name begins with any of `starts`, which end with NULL. */
bool starts_with_any(const char *name, const char *const *starts);

/* Returns the number that a text starts with if it is a plausible limit, and otherwise 0. */
double limit_from_text(const char *text);

/* Returns one test's points when `points` are shared among `count` tests as evenly as whole numbers
 * allow, the larger shares last. */
double share_of(double points, size_t index, size_t count);

/* For `claims`: true only for the files directly in the package's folder. */
static inline bool is_own_file(const char *name)
{
    return !strchr(name, '/');
}

/* Returns the group node of a place. */
static inline struct node *builder_group(const struct builder *builder, const struct place *place)
{
    return groups_node(&builder->dataset->groups, place->group);
}

/* Returns one member of a list from builder_list. */
static inline const struct member *member_at(const struct vector *members, size_t index)
{
    return ((const struct member *const *)members->items)[index];
}

#endif
