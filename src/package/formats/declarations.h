/* The tests and folders that a Kattis package declares, whether or not they are stored. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_DECLARATIONS_H
#define LUCKYPIPE_PACKAGE_FORMATS_DECLARATIONS_H

#include "package/formats/programs.h"

struct declared_test {
    const char *path; /* from the package, without a suffix */
    /* Whether the entry says how to make the input.  If not, it only names a stored test. */
    bool is_makeable;
    struct generation generation; /* filled only if programs are run, like the next */
    struct file_or_text output;
    const json_t *settings; /* in place of NAME.yaml; or NULL */
};

/* All zeros declares nothing. */
struct declarations {
    const struct member *file;
    struct vector tests; /* of struct declared_test; a folder's are together */
    /* By the path of a folder, with its slash: a mapping of the names in it to their indexes in
     * `tests`.  A subfolder's name ends in a slash, and maps to null. */
    json_t *folders;
    json_t *settings; /* by the path of a folder: in place of its test_group.yaml */
    json_t *owned;    /* a list of the values that the tests point into */
    struct arena paths;
};

/* Warns if tests in data/sample/ or data/secret/ are declared and not stored. */
void declarations_warn_of_unstored(struct builder *builder,
                                   const struct declarations *declarations);

/* Returns the test that is declared in a `folder` under a `name` without a suffix, or NULL. */
const struct declared_test *declarations_find(const struct declarations *declarations,
                                              const char *folder, const char *name);

/* Whether a test that can be made is declared in a `folder`, or below it. */
bool declarations_have_tests(const struct declarations *declarations, const char *folder);

/* Frees the declarations. */
void declarations_free(struct declarations *declarations);

/* Returns the test at an index. */
static inline struct declared_test *declared_test_at(const struct declarations *declarations,
                                                     size_t index)
{
    return (struct declared_test *)declarations->tests.items + index;
}

#endif
