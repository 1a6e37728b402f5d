/* What the parts of diff share.
 *
 * Each source becomes a list of *items*, which are known by fingerprints of their bytes.  Packages
 * are paired into *units*, and then the items of a unit: by content, and then by name.  Only what
 * is left over is read again.
 *
 * Between two judges' packages, much is bound to differ that means nothing: configuration,
 * defaults, what a conversion has to add.  There only what the old one states, and the new one has
 * lost or altered, is a change. */
#ifndef LUCKYPIPE_CLI_DIFF_DIFFING_H
#define LUCKYPIPE_CLI_DIFF_DIFFING_H

#include "base/fingerprint.h"
#include "cli/command.h"
#include "engine/job.h"

enum { OLD, NEW, SIDES };

#define UNPAIRED UINT32_MAX

/* A reading's record. */
struct file_summary {
    struct fingerprint bytes;
    bool has_letter; /* near its start */
};

/* A file or, without a member, a text in a configuration file.  All zeros is none. */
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
    struct item_content own, answer; /* of a test, the former is its input */
    const struct test *test;         /* or NULL, like the next */
    const struct program *program;   /* that it is a file of */
    uint32_t package;
    uint32_t partner; /* among the other side's items; or UNPAIRED */
    uint16_t skipped; /* bytes of its name that lead to its package */
    uint8_t kind;     /* enum diff_item_kind */
    bool is_copy;     /* it has no partner of its own, and shares that of an equal test */
};

struct side {
    struct job *job;
    struct vector items;    /* by package */
    struct span *spans;     /* of each package's items */
    uint32_t *units;        /* by package: the old one that names its unit; or UNPAIRED */
    uint32_t *counterparts; /* by package: the first of the other side in its unit */
    size_t skipped;         /* bytes of every name that only wrap the source */
};

/* The second job's state. */
struct diffing {
    struct side sides[SIDES];
    struct error *error;
    unsigned ignored;
    struct vector changes;
    struct arena texts;
    uint64_t unchanged;
    /* By the new package: a bit for each kind of change found so far, even if it is ignored. */
    unsigned *known_changes;
    bool *is_conversion; /* by the new package; see crosses_judges */
};

static inline struct diff_item *item_at(const struct side *side, size_t index)
{
    return (struct diff_item *)side->items.items + index;
}

static inline const struct package *package_of(const struct side *side,
                                               const struct diff_item *item)
{
    return dataset_package(side->job->dataset, item->package);
}

/* Of an item on the given side; NULL if it has none. */
static inline struct diff_item *partner_of(const struct diffing *self, size_t side,
                                           const struct diff_item *item)
{
    return item->partner == UNPAIRED ? NULL : item_at(&self->sides[!side], item->partner);
}

/* The index on the new side of a package that has a counterpart, given its index on either side. */
static inline uint32_t new_package_of(const struct diffing *self, size_t side, uint32_t package)
{
    return side == NEW ? package : self->sides[OLD].counterparts[package];
}

static inline bool item_content_is_there(const struct item_content *item_content)
{
    return item_content->member || item_content->text;
}

/* In listing.c.  The first lists both sides' items.  The second opens a content that has been
 * fetched. */
bool listing_make(struct diffing *self);
struct stream *item_content_open(const struct side *side, const struct item_content *item_content);

/* Reads the whole of an item that has been fetched.  Returns false if it is longer than 4 MiB, and
 * after an error.  The caller frees the text in any case. */
bool item_load(struct diffing *self, size_t side, const struct diff_item *item,
               struct buffer *text);

/* The fingerprint of a stream, which is closed, without these oddities of line ends. */
struct fingerprint fingerprint_of_stream(struct stream *stream, unsigned irregularities,
                                         struct error *error);

/* In pairing.c.  The first pairs all that fingerprints and names can tell; the second, once the
 * rest has been fetched, what is left. */
bool pairing_begin(struct diffing *self);
bool pairing_finish(struct diffing *self);

/* Whether an item's package and the one that it is paired with are an original and its conversion
 * to another judge. */
bool crosses_judges(const struct diffing *self, size_t side, const struct diff_item *item);

/* The other side's package for one; NULL if there is none. */
const struct package *counterpart_of(const struct diffing *self, size_t side, uint32_t package);

/* In tests.c, settings.c and files.c.  Each adds the changes of one package of a side. */
void tests_compare(struct diffing *self, size_t side, uint32_t package);
void settings_compare(struct diffing *diffing, uint32_t package);
void files_compare(struct diffing *self, size_t side, uint32_t package);

/* In files.c.  For the configuration files of a package, once all its other changes are known. */
void files_compare_configurations(struct diffing *self, size_t side, uint32_t package);

/* In configurations.c.  Either file may be NULL.  The package is the new side's. */
void configurations_compare(struct diffing *self, uint32_t package,
                            const struct diff_item *const both[SIDES]);

/* In losses.c.  Whether a converted package lacks what an unpaired item of the old one holds. */
bool item_is_lost(struct diffing *self, const struct diff_item *item);

/* In changes.c.  The texts are copied, and any may be NULL.  The package is one of that side. */
void diff_add(struct diffing *self, enum diff_kind kind, size_t side, uint32_t package,
              struct change_record change);

/* For a new item whose bytes, or for DIFF_ANSWER whose answer's, are not its partner's: adds the
 * change with the first difference.  Returns false if either side's comparison finds none. */
bool diff_add_difference(struct diffing *self, enum diff_kind kind, const struct diff_item *item,
                         const struct comparison *const judges[SIDES]);

static inline const struct rules *rules_of(const struct side *side, const struct diff_item *item)
{
    const struct package *package = package_of(side, item);
    return item->test ? dataset_rules_of(side->job->dataset, package, item->test) : package->rules;
}

#endif
