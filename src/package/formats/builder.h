/* What a judge's reader uses to add one package to a dataset.  Names are relative to the package's
 * folder.  Faults in the package become defects; only a failed temporary file sets the error. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_BUILDER_H
#define LUCKYPIPE_PACKAGE_FORMATS_BUILDER_H

#include "package/compare/comparison.h"
#include "package/compare/stripped_md5.h"
#include "package/formats/configuration.h"
#include "package/model/dataset.h"

#include <string.h>

/* Where a test is added, with all that is handed down to it. */
struct place {
    uint32_t group;         /* its parent among the dataset's nodes */
    const char *group_name; /* of the nearest that has one */
    struct rules rules;
    double points, reject_points;
    bool halts;
};

struct builder {
    struct dataset *dataset;
    struct error *error;
    char folder[NAME_BYTES]; /* empty, or with a final slash */
    struct package package;
    struct place top; /* its rules become the package's */
    struct language_rules language_rules;
    json_t *stated_language_rules;
    size_t first_defect;
    const struct member *list; /* the file that lists the tests, for messages */
    bool (*claims)(
        const char *name);        /* what else in its folder than tests is its own; NULL for all */
    const char *path;             /* of the package, if its folder is shared with others; or NULL */
    bool has_left_out_tests;      /* by the user's wish */
    struct program *last_program; /* of the package's list */
    struct program *unlisted_programs; /* those that the command has no use for */
    json_t *constants; /* for {{name}} in the files that are read from now on; or NULL */
};

/* What a judge's list of digests should say of a file. */
struct file_facts {
    struct digest sha256;
    struct stripped stripped;
};

struct restater {
    /* Takes a name from the list's folder.  Returns NULL if what is said of the file is to stay. */
    const struct file_facts *(*facts_of)(void *context, const char *folder, const char *name);
    void *context;
};

/* A JSON file in which a judge keeps digests. */
struct digest_list {
    const char *name;
    size_t indent;
    /* Brings it up to date. */
    void (*restate)(json_t *list, struct restater restater);
};

struct package_format {
    const char *name;  /* for programs */
    const char *title; /* for people */
    /* Given a configuration file, with the builder at its folder.  Returns false, having added
     * nothing, if that does not mark a package of this judge. */
    bool (*read)(struct builder *builder, const char *file);
    /* Whether a file that the reader has not used is known to have no effect on judging, by its
     * place in the package.  May be NULL.  Kinds that have none anywhere are in
     * pipeline/read/naming/purpose.c.
     */
    bool (*sets_aside)(const char *name);
    struct rules rules;         /* unless a package says otherwise */
    struct limits usual_limits; /* where it states none; 0 for luckypipe's own */
    bool is_unread;      /* only its tests are found; its settings and programs are not applied */
    bool reads_only_ans; /* and no answer that is named .out */
    bool comes_from_windows;           /* so its line ends are no part of its tests */
    bool refuses_repeated_keys;        /* in YAML */
    const struct digest_list *digests; /* or NULL */
};

/* A folder that starts with this is from the source's root instead. */
#define BUILDER_FROM_ROOT "/"

/* What most judges let pass: blanks at the ends of lines, and at the end. */
enum {
    LINES_OF_A_JUDGE =
        ODD_CRLF | ODD_LONE_CR | ODD_TRAILING | ODD_NO_FINAL_LF | ODD_END | ODD_BLANK_TAIL
};

/* In packages.c.  For a file that describes several: completes the package in hand, and begins
 * another. */

/* Writes the full name.  Returns false, and writes it as it is, if no member could have it. */
bool builder_full_name(const struct builder *builder, const char *folder, const char *name,
                       char full[NAME_BYTES]);
const char *builder_relative_name(const struct builder *builder, const struct member *member);

/* Also finds what the user has left out.  Writes `full` as builder_full_name does. */
const struct member *builder_find_any(const struct builder *builder, const char *folder,
                                      const char *name, char full[NAME_BYTES]);

/* `folder` is "" or ends in a slash.  These do not find what the user has left out. */
const struct member *builder_find(const struct builder *builder, const char *folder,
                                  const char *name);
bool builder_has_folder(const struct builder *builder, const char *folder);
struct span builder_below(const struct builder *builder,
                          const char *folder); /* see dataset_below */

/* The members in a folder, or at any depth below it, that may be tests, in natural order.  The
 * caller frees the list. */
struct vector builder_list(struct builder *builder, const char *folder, bool is_deep);
void builder_sort_by_position(struct vector *members);

/* Tries each of the suffixes, which end with NULL, in place of the input's last. */
const struct member *builder_find_answer(const struct builder *builder, const struct member *input,
                                         const char *const *suffixes);

/* These mark the file as configuration.  They return false or NULL if it is absent or, with a
 * defect, unreadable.  The caller frees what they give. */
bool builder_read_text(struct builder *builder, const struct member *file, struct buffer *text);
json_t *builder_read_yaml(struct builder *builder, const struct member *file);
json_t *builder_read_json(struct builder *builder, const struct member *file);
json_t *builder_read_toml(struct builder *builder, const struct member *file);
json_t *builder_read_xml(struct builder *builder, const struct member *file);
json_t *builder_read_ini(struct builder *builder, const struct member *file);

struct defect builder_defect(const struct builder *builder, enum fault_kind kind, const char *file,
                             uint64_t line);

/* A fault in the list of tests, at the line of a mapping if that is known. */
void builder_add_fault(struct builder *builder, const json_t *where, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Like builder_find, with a complaint if the file is absent.  The file then counts as declared. */
const struct member *builder_require(struct builder *builder, const char *folder, const char *name,
                                     const json_t *where);

/* The list under a key, or NULL, with a complaint if it is something else. */
const json_t *builder_get_list(struct builder *builder, const json_t *mapping, const char *key);

/* Adds a group, whose name is copied, and returns the place within it. */
struct place builder_enter(struct builder *builder, const struct place *outer, struct node group);

/* The answer may be NULL. */
void builder_add_test(struct builder *builder, const struct member *input,
                      const struct member *answer, const struct place *place);

/* A test that the configuration names at `where`.  Each file is looked for in each of the folders,
 * which end with NULL.  The answer's name may be NULL. */
void builder_add_listed(struct builder *builder, const char *const *folders, const char *input,
                        const char *answer, const struct place *place, const json_t *where);

/* The same for one whose input, if it is absent, is to be generated, and whose answer is then left
 * to be made.  The generation is copied, and may be NULL for an input that must be there. */
void builder_add_makeable(struct builder *builder, const char *input, const char *answer,
                          const struct generation *generation, const struct place *place);

/* Adds the answers among `files` that have no input by any layout. */
void builder_add_orphans(struct builder *builder, const struct vector *files);

/* That a file has the digest in `hex`.  Complains if that is no digest. */
void builder_add_checksum(struct builder *builder, struct checksum checksum, const char *hex);

/* Whether a name begins with any of these, which end with NULL. */
bool starts_with_any(const char *name, const char *const *starts);

/* The number that a text starts with, if it is a sensible one; otherwise 0. */
double limit_from_text(const char *text);

/* Shares points among tests as evenly as whole numbers allow, the larger shares last. */
double share_of(double points, size_t index, size_t count);

/* For `claims`: folders below the package's are no part of it. */
static inline bool is_own_file(const char *name)
{
    return !strchr(name, '/');
}

static inline struct node *builder_group(const struct builder *builder, const struct place *place)
{
    return groups_node(&builder->dataset->groups, place->group);
}

static inline const struct member *member_at(const struct vector *members, size_t index)
{
    return ((const struct member *const *)members->items)[index];
}

#endif
