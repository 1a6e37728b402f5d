/* What a source turns out to hold: packages, their groups, and the tests in those.  It is formed
 * once the source has been read, since what decides a file's part may come last in a stream.  It
 * says nothing of any test's content; each command keeps its own record of that. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_DATASET_H
#define LUCKYPIPE_PACKAGE_MODEL_DATASET_H

#include "package/model/model.h"
#include "package/model/warnings.h"
#include "pipeline/read/container/links.h"
#include "pipeline/read/source.h"

/* All zeros is an empty dataset.  Adding never fails visibly: when memory runs out or a list
 * grows out of all proportion to the source, that is noted
 * and the item is dropped, and dataset_is_whole says so afterwards. */
struct dataset {
    const struct source *source;
    struct vector members; /* of pointers, in the source's order, with inner archives' in place */
    const struct member **by_name; /* made by dataset_index */

    /* By member id. */
    size_t id_room;
    uint8_t *parts;         /* enum part */
    uint32_t *first_tests;  /* of an input, plus one */
    uint32_t *owners;       /* its package, plus one; NULL if there is no package */
    struct link_end *links; /* NULL if there is no link */

    struct vector folder_links;    /* see aliases.h */
    struct vector packages, tests; /* loose files are the last package */
    struct groups groups;
    struct vector rules; /* of pointers */
    struct vector samples, defects, checksums;
    struct vector second_answers; /* loose ones that another outranks, as tests */
    struct warnings warnings;
    struct arena texts;
    uint64_t
        text_read; /* bytes of configuration and manifests; through links, some more than once */
    size_t kept_items;
    bool is_past_limit;
};

/* Takes the members of a source that has been read, and follows their links. */
bool dataset_begin(struct dataset *dataset, const struct source *source, struct error *error);

/* Returns false, with the error set, if anything was dropped. */
bool dataset_is_whole(const struct dataset *dataset, struct error *error);

/* Returns a file's kept text, or NULL if it has none. */
const struct blob *dataset_text(struct dataset *dataset, const struct member *file);

/* Adds an item to one of the dataset's lists. */
void dataset_add(struct dataset *dataset, struct vector *list, const void *item, size_t size);

/* Returns a copy that lasts as long as the dataset.  Passes on a NULL. */
const char *dataset_keep(struct dataset *dataset, const char *text);

/* The same for an item of a linked list.  NULL if it was dropped. */
void *dataset_keep_bytes(struct dataset *dataset, const void *bytes, size_t size);

/* Makes room for one more member in the arrays that go by id.  False if memory runs out. */
void dataset_make_room(struct dataset *dataset);

/* A member for a file that is yet to be made, in the container of another.  NULL if it was dropped.
 */
const struct member *dataset_add_unmade(struct dataset *dataset, const struct member *beside,
                                        const char *name, enum role role);

/* The same for rules, whose texts must last that long already. */
const struct rules *dataset_keep_rules(struct dataset *dataset, const struct rules *rules);

bool rules_are_same(const struct rules *a, const struct rules *b);

/* See groups_add. */
uint32_t dataset_add_node(struct dataset *dataset, uint32_t parent, struct node node);

/* Puts the user's comparison, unless it is NULL, and tolerance, unless it is 0, in place of all
 * others. */
void dataset_overrule(struct dataset *dataset, const struct comparison *comparison,
                      double tolerance);

/* Those of its first place in its package. */
const struct rules *dataset_rules_of(const struct dataset *dataset, const struct package *package,
                                     const struct test *test);

/* Returns the test's index. */
uint32_t dataset_add_test(struct dataset *dataset, struct test test);

/* An answer with no input: a failed test if answers are checked, and otherwise a warning. */
void dataset_add_orphan(struct dataset *dataset, const struct member *answer);

void dataset_add_defect(struct dataset *dataset, struct defect defect, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Sorts the members by name, once, for the next two. */
void dataset_index(struct dataset *dataset);

/* Of several with the name, the last, as unpacking would leave it.  NULL if there is none. */
const struct member *dataset_find(const struct dataset *dataset, const char *name);

/* The members whose names start with the prefix, as a part of `by_name`. */
struct span dataset_below(const struct dataset *dataset, const char *prefix);

/* The member that holds a member's bytes: itself, or what it links to.  NULL if there is none. */
const struct member *dataset_content(const struct dataset *dataset, const struct member *member);

/* The archive that a member was opened as, under its own name or one that it links to; or NULL. */
const struct container *dataset_inner(const struct dataset *dataset, const struct member *member);

/* Whether the member is part of a test for this run. */
bool dataset_uses(const struct dataset *dataset, const struct member *member);

/* Notes that a package has a use for the member, unless it has a part already.  Accepts NULL. */
void dataset_declare(struct dataset *dataset, const struct member *member);

/* The first test whose input the member is, or NULL. */
const struct test *dataset_test_of(const struct dataset *dataset, const struct member *member);

/* The package that a member lies in, or NULL. */
const struct package *dataset_owner(const struct dataset *dataset, const struct member *member);

const struct package *dataset_package_of(const struct dataset *dataset, const struct test *test);

void dataset_free(struct dataset *dataset);

static inline const struct member *dataset_member(const struct dataset *dataset, size_t index)
{
    return ((const struct member *const *)dataset->members.items)[index];
}

static inline struct package *dataset_package(const struct dataset *dataset, size_t index)
{
    return (struct package *)dataset->packages.items + index;
}

static inline struct test *dataset_test(const struct dataset *dataset, size_t index)
{
    return (struct test *)dataset->tests.items + index;
}

static inline const struct sample *dataset_sample(const struct dataset *dataset, size_t index)
{
    return (const struct sample *)dataset->samples.items + index;
}

static inline const struct defect *dataset_defect(const struct dataset *dataset, size_t index)
{
    return (const struct defect *)dataset->defects.items + index;
}

/* The member that a test is known by. */
static inline const struct member *test_member(const struct test *test)
{
    return test->input ? test->input : test->answer;
}

/* Returns the members below the package's folder, as a part of `by_name`.  Loose files have none.
 */
struct span package_members(const struct dataset *dataset, const struct package *package);

#endif
