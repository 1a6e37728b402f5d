/* The fetched files of one package, among which its programs' sources and headers are found. */
#ifndef LUCKYPIPE_RUN_BUILD_PACKAGE_FILES_H
#define LUCKYPIPE_RUN_BUILD_PACKAGE_FILES_H

#include "package/model/fault.h"
#include "package/model/fetch.h"

#define TESTLIB_NAME "testlib.h"

/* Tells whether a member has a usable name and real content, and is not a placeholder such as a
 * pointer of Git LFS. */
struct file_check {
    /* Returns true if so.  Otherwise sets `fault`. */
    bool (*run)(const void *context, const struct member *member, struct fault *fault);
    const void *context;
};

struct package_files {
    const struct package *package;
    struct fetcher *fetcher;
    uint32_t group;                        /* in the fetcher; or FETCH_KEPT */
    const struct member *testlib;          /* from find_best_testlib */
    const struct strings *include_folders; /* the user's, with headers that a judge would supply */
    struct file_check check;
};

/* Returns the newest testlib.h anywhere in an indexed dataset, or NULL. */
const struct member *find_best_testlib(const struct dataset *dataset);

/* Asks the fetcher for the members among `files`. */
void package_files_want(const struct package_files *self, const struct program_file *files);

/* Asks the fetcher for everything that `count` of the package's programs may be built from, and for
 * what the package adds to solutions. */
void package_files_want_programs(const struct package_files *self,
                                 const struct program *const *programs, size_t count);

/* Sets `blob` to the content of `member`.  Returns false if that is NULL or was not fetched. */
static inline bool package_files_find(const struct package_files *self, const struct member *member,
                                      struct blob *blob)
{
    return fetch_find(self->fetcher, self->group, member, blob);
}

/* Returns the store for further blobs that are to last as long as the package's files. */
static inline struct store *package_files_store(const struct package_files *self)
{
    return fetch_store(self->fetcher, self->group);
}

#endif
