/* Anything that holds members: a tar, a zip, a directory, a single test, tests to be made up.  Each
 * kind is a struct container_type in a file of its own; open.c says which content is which kind.
 *
 * A container is either *listed*, so that its catalog is complete once it is open and its members
 * can be read at the same time, or *streamed*, so that the catalog grows as it is read. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_CONTAINER_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_CONTAINER_H

#include "base/attributes.h"
#include "base/buffer.h"
#include "base/sha256.h"
#include "base/table.h"
#include "pipeline/read/container/member.h"
#include "pipeline/read/naming/selection.h"
#include "pipeline/read/stream/sniff.h"
#include "pipeline/read/stream/stream.h"

#include <pthread.h>

/* The members of one container; catalog.h adds and finds them. */
struct catalog {
    struct arena arena;
    struct vector members; /* of pointers */
    struct table keys;     /* the positions of inputs and answers, repeats left out */
    /* The folders that an archive lists, packed; see catalog_next_folder.  They take far less
     * memory here than they would as members. */
    struct buffer folders;
    struct vector attributes; /* of members, if the scope keeps them */
    const struct owner *last_owner;
    size_t aliases; /* the last members, which the container does not list itself */
    /* The positions of the first input and the first answer, each plus one; 0 if there is none. */
    uint32_t first_input, first_answer;
    bool has_links, has_input_link, has_configuration;
    bool has_digests; /* a manifest, or a judge's list of SHA-256 */
    bool has_md5;     /* QDUOJ's list of MD5 sums */
};

/* A member or folder as its container describes it. */
struct entry {
    const char *name;
    bool is_folder, is_behind_link;
    enum member_kind kind;
    uint64_t size;
    struct attributes attributes;
    const char *target; /* of a link */
};

/* Whether any member so far is named as an answer. */
static inline bool catalog_has_answers(const struct catalog *catalog)
{
    return catalog->first_answer > 0;
}

/* How many members the container lists.  Aliases come after them, and are not counted. */
static inline size_t catalog_count(const struct catalog *catalog)
{
    return catalog->members.count - catalog->aliases;
}

/* Returns the member at a position. */
static inline const struct member *catalog_member(const struct catalog *catalog, size_t position)
{
    return ((const struct member *const *)catalog->members.items)[position];
}

/* Inner archives may unpack to the allowance plus the factor times the source's own size. */
enum { UNPACK_ALLOWANCE_MIB = 1024, UNPACK_FACTOR = 1100 };

/* How much a command needs to know about its packages' programs. */
enum program_use {
    PROGRAMS_UNREAD,
    PROGRAMS_JUDGING, /* all that is needed to judge a solution */
    PROGRAMS_LISTED,
    PROGRAMS_RUN,      /* a test that is yet to be generated then counts as a test */
    PROGRAMS_SEARCHED, /* also the generators that have made the stored tests */
};

/* What all the containers of one source share. */
struct container_scope {
    /* These are constant while the source is read. */
    const char *path;  /* the source's, as it was given */
    const char *label; /* for messages */
    const struct selection *selection;
    bool reads_answers; /* the command reads archived answers */
    bool checks_digests;
    bool hashes_all; /* for a manifest of every file */
    bool keeps_attributes;
    bool is_compared;  /* for diff, which must see all that an FPS item holds */
    bool is_converted; /* for convert, which must know of every setting that it would lose */
    bool lists_all;    /* see struct directory_walk */
    enum program_use programs;
    /* Unless this is NULL, a directory's links are followed only within the directory and into
     * these folders, whose paths are resolved. */
    const struct strings *link_folders;
    atomic_uint_fast64_t *meter; /* counts the source's bytes as they are read, unless NULL */
    struct splitter *splitter;

    atomic_uint members;           /* listed so far */
    atomic_uint_fast64_t entries;  /* members and folders listed so far */
    atomic_uint_fast64_t size;     /* of the source, as far as it is known */
    atomic_uint_fast64_t unpacked; /* bytes that inner archives have unpacked */

    pthread_mutex_t lock; /* guards the inner containers, which the scope owns */
    struct vector inner;
    struct table inner_by_member;
};

/* Prepares a scope for the source at `path`. */
void scope_init(struct container_scope *scope, const char *path);

/* Makes the scope the owner of an inner container. */
void scope_adopt(struct container *inner);

/* Counts bytes that an inner archive has unpacked.  Fails past the limit above. */
bool scope_count_unpacked(struct container_scope *scope, uint64_t bytes, struct error *error);

/* Closes the inner containers, and frees the scope's memory. */
void scope_free(struct container_scope *scope);

/* Returns the container that a member was opened as, or NULL. */
struct container *member_inner(const struct member *member);

struct container {
    const struct container_type *type;
    struct container_scope *scope;
    const struct member *outer; /* the member that this container is; NULL for the source itself */
    struct catalog catalog;
    struct extent file;    /* all its bytes, if it has any; closed with it if `owned` */
    struct stream *stream; /* those bytes decompressed, until the first reader takes them */
    bool is_compressed;
    enum content_kind compression; /* the outermost, if so */
    bool can_reread;
    bool has_wrapping;   /* a zip's comment, or a program before its members */
    const char *warning; /* set once it is read, if it passed its checks but may be incomplete */
    /* These are set for an inner container, once it is read. */
    char *failure;       /* why it cannot be read, or NULL */
    bool is_unsupported; /* rather than damaged */
    bool has_digest;
    struct digest digest; /* of its bytes */
    void *state;          /* owned by the type */
};

/* One pass through a streamed container.  This is the first member of the type's own struct. */
struct entries {
    struct stream stream; /* reads the current entry; closing it ends the pass */
    /* Returns 1 and an entry that is valid until the next call; 0 once all has been read and has
     * passed its checks; or -1 on error.  It skips, and checks, the rest of the entry before. */
    int (*next)(struct entries *entries, struct entry *entry, struct error *error);
    const char *warning;
};

/* Says which members are to be read.  The others are skipped. */
struct member_filter {
    bool (*accepts)(const void *context, const struct member *member);
    const void *context;
};

struct container_type {
    bool is_archive;   /* it has checksums, which cover a member only if that is read to its end */
    bool needs_file;   /* it needs a seekable file */
    bool is_lone_file; /* its members are shown under their own paths, not as part of a bundle */

    /* A listed container has these two.  `list` fills the catalog. */
    bool (*list)(struct container *container, struct error *error);
    struct stream *(*open_member)(struct container *container, const struct member *member,
                                  struct error *error);
    /* A streamed container has this one. */
    struct entries *(*open_entries)(struct container *container, struct error *error);

    /* The rest are optional.  `is_unchanged` is for a container that reads files of its own: it
     * returns false if one has changed, and sets the error only if it cannot tell. */
    bool (*is_unchanged)(struct container *container, struct member_filter used,
                         struct error *error);
    const char *(*shown_name)(const struct container *container, const struct member *member);
    void (*close)(struct container *container); /* frees what `state` points to */
};

/* Returns a new container with an empty catalog. */
struct container *container_new(const struct container_type *type, struct container_scope *scope);

/* For container types: allocates `size` zeroed bytes as the container's `state`, and returns them.
 */
void *container_add_state(struct container *container, size_t size);

/* Records why an inner container cannot be read. */
void container_fail(struct container *container, const struct error *cause);

/* Closes the container's file and stream, and keeps its catalog. */
void container_release(struct container *container);

/* Frees a container.  Accepts NULL. */
void container_close(struct container *container);

/* For container types: returns the stream that was opened with the container or, if that has been
 * taken, a new stream of its file. */
struct stream *container_take_stream(struct container *container, struct error *error);

/* For container types: makes `file` seekable and uncompressed, copying the stream to a temporary
 * file if needed, and sets its length. */
bool container_need_file(struct container *container, struct error *error);

/* Returns the counter for the container's bytes.  For an inner container it is NULL, since its
 * bytes have been counted already. */
atomic_uint_fast64_t *container_meter(const struct container *container);

/* Whether the container, or one that holds it, has listed a configuration file so far.  Only the
 * thread that reads it may call this. */
bool container_has_configuration(const struct container *container);

/* Whether the SHA-256 of its members may be needed later.  Only the thread that reads it may call
 * this. */
bool container_may_list_digests(const struct container *container);

/* Returns the name to show for a member in a report. */
const char *member_shown_name(const struct member *member);

#endif
