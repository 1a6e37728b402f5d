/* What a source holds: packages, their groups, and the tests in those.
 *
 * It is formed once the source has been read, since the file that decides another's role may come
 * last in a stream.  It says nothing of any test's content; each command keeps its own record of
 * that. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_DATASET_H
#define LUCKYPIPE_PACKAGE_MODEL_DATASET_H

#include "package/model/model.h"
#include "package/model/warnings.h"
#include "pipeline/read/container/links.h"
#include "pipeline/read/source.h"

#include <string.h>

/* All zeros is an empty dataset.  When a list grows out of all proportion to the source, further
 * items are dropped, and dataset_is_whole then fails. */
struct dataset {
    const struct source *source;
    struct vector members; /* of pointers, in the source's order, with inner archives' in place */
    const struct member **by_name; /* made by dataset_index */

    /* These arrays are indexed by member id. */
    size_t id_room;
    uint8_t *parts;         /* enum part */
    uint32_t *first_tests;  /* for an input: the index of its first test, plus one */
    uint32_t *owners;       /* the index of its package, plus one; NULL if there is no package */
    struct link_end *links; /* NULL if there is no link */

    struct vector folder_links;    /* see aliases.h */
    struct vector packages, tests; /* loose files are the last package */
    struct groups groups;
    struct vector rules; /* of pointers */
    struct vector samples, defects, checksums;
    /* Loose answers that rank below another answer to the same input. */
    struct vector second_answers;
    struct warnings warnings;
    struct arena texts;
    /* Bytes of configuration and manifests; through links, some more than once. */
    uint64_t text_read;
    size_t kept_items;
    bool is_past_limit;
};

/* Takes the members of a source that has been read, and follows their links. */
bool dataset_begin(struct dataset *dataset, const struct source *source, struct error *error);

/* Returns false, with the error set, if any item was dropped. */
bool dataset_is_whole(const struct dataset *dataset, struct error *error);

/* Returns a file's kept text, or NULL if it has none. */
const struct blob *dataset_text(struct dataset *dataset, const struct member *file);

/* Adds an item to one of the dataset's lists. */
void dataset_add(struct dataset *dataset, struct vector *list, const void *item, size_t size);

/* Returns a copy of a text that lasts as long as the dataset, or NULL for NULL. */
const char *dataset_keep(struct dataset *dataset, const char *text);

/* Returns a copy of an item that lasts as long as the dataset, or NULL if it was dropped. */
void *dataset_keep_bytes(struct dataset *dataset, const void *bytes, size_t size);

/* Makes room for one more member in the arrays that are indexed by id. */
void dataset_make_room(struct dataset *dataset);

/* Adds a member for a file that is yet to be made, in the container of `beside`.  Returns NULL if
 * it was dropped. */
const struct member *dataset_add_unmade(struct dataset *dataset, const struct member *beside,
                                        const char *name, enum role role);

/* Returns a copy of rules that lasts as long as the dataset.  Their texts must last that long
 * already. */
const struct rules *dataset_keep_rules(struct dataset *dataset, const struct rules *rules);

/* Whether two sets of rules are equal. */
bool rules_are_same(const struct rules *a, const struct rules *b);

/* Adds a node to the dataset's groups; see groups_add. */
uint32_t dataset_add_node(struct dataset *dataset, uint32_t parent, struct node node);

/* Replaces all comparisons by the user's, unless that is NULL, and all tolerances, unless it is 0.
 */
void dataset_overrule(struct dataset *dataset, const struct comparison *comparison,
                      double tolerance);

/* Returns the rules of a test where its package first lists it. */
const struct rules *dataset_rules_of(const struct dataset *dataset, const struct package *package,
                                     const struct test *test);

/* Adds a test, and returns its index. */
uint32_t dataset_add_test(struct dataset *dataset, struct test test);

/* Adds an answer that has no input: as a failed test if answers are checked, and otherwise as a
 * warning. */
void dataset_add_orphan(struct dataset *dataset, const struct member *answer);

/* Adds a defect, with the formatted message. */
void dataset_add_defect(struct dataset *dataset, struct defect defect, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Sorts the members by name, once. dataset_find and dataset_below need that. */
void dataset_index(struct dataset *dataset);

/* Returns the member with a name, or NULL.  Of several, it is the last, as unpacking would leave
 * it. */
const struct member *dataset_find(const struct dataset *dataset, const char *name);

/* Returns the members whose names start with the prefix, as a part of `by_name`. */
struct span dataset_below(const struct dataset *dataset, const char *prefix);

/* Returns the member that holds a member's bytes: itself, or what it links to.  NULL if there is
 * none. */
const struct member *dataset_content(const struct dataset *dataset, const struct member *member);

/* Returns the archive that a member was opened as, under its own name or one that it links to; or
 * NULL. */
const struct container *dataset_inner(const struct dataset *dataset, const struct member *member);

/* Whether the member is part of a test for this run. */
bool dataset_uses(const struct dataset *dataset, const struct member *member);

/* Records that a package uses the member, unless it has a part already.  Accepts NULL. */
void dataset_declare(struct dataset *dataset, const struct member *member);

/* Returns the first test whose input the member is, or NULL. */
const struct test *dataset_test_of(const struct dataset *dataset, const struct member *member);

/* Returns the package that a member lies in, or NULL. */
const struct package *dataset_owner(const struct dataset *dataset, const struct member *member);

/* Returns the package that a test belongs to. */
const struct package *dataset_package_of(const struct dataset *dataset, const struct test *test);

/* Frees the dataset, but not its source. */
void dataset_free(struct dataset *dataset);

/* Returns the member at an index of `members`. */
static inline const struct member *dataset_member(const struct dataset *dataset, size_t index)
{
    return ((const struct member *const *)dataset->members.items)[index];
}

/* Returns the package at an index. */
static inline struct package *dataset_package(const struct dataset *dataset, size_t index)
{
    return (struct package *)dataset->packages.items + index;
}

/* Returns the test at an index. */
static inline struct test *dataset_test(const struct dataset *dataset, size_t index)
{
    return (struct test *)dataset->tests.items + index;
}

/* Returns the sample at an index. */
static inline const struct sample *dataset_sample(const struct dataset *dataset, size_t index)
{
    return (const struct sample *)dataset->samples.items + index;
}

/* Returns the defect at an index. */
static inline const struct defect *dataset_defect(const struct dataset *dataset, size_t index)
{
    return (const struct defect *)dataset->defects.items + index;
}

/* Returns the member that names a test: its input or, if it has none, its answer. */
static inline const struct member *test_member(const struct test *test)
{
    return test->input ? test->input : test->answer;
}

/* Returns a member's name from its package's folder. */
static inline const char *name_in_package(const struct package *package,
                                          const struct member *member)
{
    return member->name + strlen(package->path) + (*package->path != '\0');
}

/* Returns the members below the package's folder, as a part of `by_name`.  Loose files have none.
 */
struct span package_members(const struct dataset *dataset, const struct package *package);

#endif
