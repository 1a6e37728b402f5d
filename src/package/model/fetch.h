/* Reads files of a source again and stores them, for work that needs them whole.
 *
 * First ask for the files, and then fetch them all in one pass over the source.  A file can be
 * wanted for a *group*, such as a package.  Groups are fetched one after another, and each is
 * dropped when its work is done, so $TMPDIR never holds the whole source. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_FETCH_H
#define LUCKYPIPE_PACKAGE_MODEL_FETCH_H

#include "package/model/dataset.h"
#include "pipeline/read/container/reader.h"
#include "pipeline/read/stream/store.h"

/* In place of a group: files that are kept until the end. */
#define FETCH_KEPT UINT32_MAX

/* What fetch_next_group returns after the last group. */
#define FETCH_DONE SIZE_MAX

struct fetcher {
    /* Set by the caller, who leaves the rest zero. */
    const struct dataset *dataset;
    struct store *kept; /* for the files that belong to no single group */
    size_t group_count;

    struct fetched_file *files; /* by member id; NULL until a file is wanted */
    struct fetch_group *groups; /* NULL until a group is wanted */
    size_t open_groups;         /* whose own store holds some of their files, but not yet all */
    size_t next_empty;          /* the first group that may need no file of its own */
    bool wants_kept;            /* some kept file has not been fetched yet */

    struct reader reader;
    bool is_reading;     /* the reader is open */
    bool has_progressed; /* it has found a wanted file */

    uint64_t distinct_bytes; /* see fetch_count_copy */
    uint64_t repeated_bytes;
};

/* Asks for the content of `member`, to be kept until the end.  Does nothing if `member` is NULL or
 * has no content. */
void fetch_want(struct fetcher *fetcher, const struct member *member);

/* Fetches every file that fetch_want has asked for. */
bool fetch_all(struct fetcher *fetcher, struct error *error);

/* Returns the content of a member that fetch_all has fetched. */
struct blob fetch_blob(const struct fetcher *fetcher, const struct member *member);

/* Notes that a fetched member's content is written once more.  Fails if links have made the output
 * too many times larger than the source. */
bool fetch_count_copy(struct fetcher *fetcher, const struct member *member, struct error *error);

/* Makes fetch_next_group return `group`, even if no file is wanted for it. */
void fetch_want_group(struct fetcher *fetcher, uint32_t group);

/* Like fetch_want, for a `group` that is wanted, or for FETCH_KEPT.  A file that several groups
 * want is kept until the end. */
void fetch_want_for(struct fetcher *fetcher, uint32_t group, const struct member *member);

/* Fetches files until a group is complete, and returns that group.  Returns FETCH_DONE after the
 * last, and after an error.  Only one thread at a time may call it. */
size_t fetch_next_group(struct fetcher *fetcher, struct error *error);

/* Sets `blob` to the content of `member`.  Returns false if it was not fetched for `group`. */
bool fetch_find(const struct fetcher *fetcher, uint32_t group, const struct member *member,
                struct blob *blob);

/* Returns the store that lasts as long as a complete group's files.  Any thread may add to it. */
struct store *fetch_store(const struct fetcher *fetcher, uint32_t group);

/* Drops the files of a group. */
void fetch_drop(const struct fetcher *fetcher, uint32_t group);

/* Frees everything but the `kept` store. */
void fetcher_free(struct fetcher *fetcher);

#endif
