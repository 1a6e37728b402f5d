/* What the parts of diff share.
 *
 * Each source becomes a list of *items*, which are identified by fingerprints of their bytes.
 * Packages are paired into *units*, and then the items of a unit are paired: by content, and then
 * by name.  Only what is left over is read again.
 *
 * Between two judges' packages, many differences mean nothing: configuration, defaults, what a
 * conversion has to add.  There, a change is only what the old package states and the new one has
 * lost or altered. */
#ifndef LUCKYPIPE_CLI_DIFF_DIFFING_H
#define LUCKYPIPE_CLI_DIFF_DIFFING_H

#include "base/fingerprint.h"
#include "cli/command.h"
#include "engine/job.h"

enum { OLD, NEW, SIDES };

#define UNPAIRED UINT32_MAX

/* What diff keeps of each member, as the record of its reading. */
struct file_summary {
    struct fingerprint bytes;
    bool has_letter; /* near its start */
};

/* A file or, if `member` is NULL, a text in a configuration file.  All zeros means absent. */
struct item_content {
    const struct member *member;
    const char *text;
    struct fingerprint print;
};

enum diff_item_kind {
    DIFF_ITEM_TEST,
    DIFF_ITEM_PROGRAM,
    DIFF_ITEM_CONFIGURATION,
    DIFF_ITEM_UNUSED_ANSWER,
    DIFF_ITEM_OTHER
};

struct diff_item {
    const char *name;
    struct item_content own, answer; /* for a test, `own` is its input */
    const struct test *test;         /* or NULL, like the next */
    const struct program *program;   /* the program that it is a file of */
    uint32_t package;
    uint32_t partner; /* its index among the other side's items; or UNPAIRED */
    uint16_t skipped; /* the length of its package's folder in its name */
    uint8_t kind;     /* enum diff_item_kind */
    bool is_copy;     /* it has no partner of its own, and shares that of an equal test */
};

struct side {
    struct job *job;
    struct vector items; /* sorted by package */
    struct span *spans;  /* of each package's items */
    uint32_t *units; /* for each package: the old package that identifies its unit; or UNPAIRED */
    uint32_t *counterparts; /* for each package: the first of the other side in its unit */
    size_t skipped;         /* the length of the top-level folder that all its names start with */
};

/* diff's state in the second job. */
struct diffing {
    struct side sides[SIDES];
    struct error *error;
    unsigned ignored;
    struct vector changes;
    struct arena texts;
    uint64_t unchanged;
    /* For each new package: a bit for each kind of change found so far, even if it is ignored. */
    unsigned *known_changes;
    bool *is_conversion; /* for each new package; see crosses_judges */
};

/* Returns a side's item at an index. */
static inline struct diff_item *item_at(const struct side *side, size_t index)
{
    return (struct diff_item *)side->items.items + index;
}

/* Returns the package that an item belongs to. */
static inline const struct package *package_of(const struct side *side,
                                               const struct diff_item *item)
{
    return dataset_package(side->job->dataset, item->package);
}

/* Returns the other side's item that is paired with this one, or NULL. */
static inline struct diff_item *partner_of(const struct diffing *self, size_t side,
                                           const struct diff_item *item)
{
    return item->partner == UNPAIRED ? NULL : item_at(&self->sides[!side], item->partner);
}

/* Returns the index on the new side of a package that has a counterpart, given its index on `side`.
 */
static inline uint32_t new_package_of(const struct diffing *self, size_t side, uint32_t package)
{
    return side == NEW ? package : self->sides[OLD].counterparts[package];
}

/* Whether the content is present. */
static inline bool item_content_is_there(const struct item_content *item_content)
{
    return item_content->member || item_content->text;
}

/* Lists the items of both sides. */
bool listing_make(struct diffing *self);

/* Opens a content that has been fetched. */
struct stream *item_content_open(const struct side *side, const struct item_content *item_content);

/* Reads the whole of an item that has been fetched.  Returns false if it is longer than 4 MiB, or
 * on error.  The caller frees the text in any case. */
bool item_load(struct diffing *self, size_t side, const struct diff_item *item,
               struct buffer *text);

/* Returns the fingerprint of a stream with these irregular line ends fixed, and closes the stream.
 */
struct fingerprint fingerprint_of_stream(struct stream *stream, unsigned irregularities,
                                         struct error *error);

/* Pairs all the items that fingerprints and names can match. */
bool pairing_begin(struct diffing *self);

/* Pairs the remaining items, once they have been fetched. */
bool pairing_finish(struct diffing *self);

/* Whether an item's package and its counterpart are an original and its conversion to another
 * judge. */
bool crosses_judges(const struct diffing *self, size_t side, const struct diff_item *item);

/* Returns the other side's package that is paired with this one, or NULL. */
const struct package *counterpart_of(const struct diffing *self, size_t side, uint32_t package);

/* Adds the changes to the tests of one package of a side. */
void tests_compare(struct diffing *self, size_t side, uint32_t package);

/* Adds the changes to the limits, scoring and comparison of one package of the new side. */
void settings_compare(struct diffing *diffing, uint32_t package);

/* Adds the changes to the programs and other files of one package of a side. */
void files_compare(struct diffing *self, size_t side, uint32_t package);

/* Adds the changes to a package's configuration files.  Call it once all its other changes are
 * known. */
void files_compare_configurations(struct diffing *self, size_t side, uint32_t package);

/* Compares two configuration files key by key.  Either may be NULL.  `package` is the new side's.
 */
void configurations_compare(struct diffing *self, uint32_t package,
                            const struct diff_item *const both[SIDES]);

/* Whether a converted package lacks the content of an unpaired item of the old one. */
bool item_is_lost(struct diffing *self, const struct diff_item *item);

/* Adds a change to a package of `side`.  The texts are copied, and any may be NULL. */
void diff_add(struct diffing *self, enum diff_kind kind, size_t side, uint32_t package,
              struct change_record change);

/* For a new item whose bytes differ from its partner's (for DIFF_ANSWER, those of its answer): adds
 * the change with the first difference.  Returns false if either side's comparison finds none. */
bool diff_add_difference(struct diffing *self, enum diff_kind kind, const struct diff_item *item,
                         const struct comparison *const judges[SIDES]);

/* Returns the rules of a test item. */
static inline const struct rules *rules_of(const struct side *side, const struct diff_item *item)
{
    const struct package *package = package_of(side, item);
    return item->test ? dataset_rules_of(side->job->dataset, package, item->test) : package->rules;
}

#endif
