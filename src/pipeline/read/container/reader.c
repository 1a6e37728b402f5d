#include "pipeline/read/container/reader.h"

#include "base/memory.h"
#include "pipeline/read/container/fps/fps.h"
#include "pipeline/read/container/open.h"
#include "pipeline/read/stream/stream.h"

#include <assert.h>
#include <stdlib.h>

/* A member's bytes, as an inner container reads them. */
struct borrowed_stream {
    struct error failure; /* of the outer container, which the inner one must not be blamed for */
    bool is_hashed;
    struct sha256 hash;
};

static struct scan *innermost(struct reader *reader)
{
    return &reader->levels[reader->depth].scan;
}

static bool is_wanted(const struct reader *reader, const struct member *member)
{
    return member->kind == MEMBER_FILE && reader->wanted.accepts(reader->wanted.context, member);
}

/* For a further pass: the position after the last member that is wanted, or holds one that is. */
static size_t end_of_wanted(const struct reader *reader, const struct container *container)
{
    size_t end = container->failure ? 0 : catalog_count(&container->catalog);
    for (; end > 0; end--) {
        const struct member *member = catalog_member(&container->catalog, end - 1);
        const struct container *inner = member_inner(member);
        if (is_wanted(reader, member) || (inner && end_of_wanted(reader, inner) > 0))
            break;
    }
    return end;
}

size_t reader_start(struct reader *reader, struct container *root, size_t first,
                    struct member_filter wanted)
{
    *reader = (struct reader){.wanted = wanted};
    return scan_start(innermost(reader), root, first);
}

bool reader_start_again(struct reader *reader, struct container *root, struct member_filter wanted)
{
    *reader = (struct reader){.wanted = wanted};
    size_t end = end_of_wanted(reader, root);
    scan_start_again(innermost(reader), root, end);
    return end > 0;
}

uint64_t reader_wanted_bytes(const struct container *container, struct member_filter wanted)
{
    uint64_t bytes = 0;
    for (size_t i = 0; !container->failure && i < catalog_count(&container->catalog); i++) {
        const struct member *member = catalog_member(&container->catalog, i);
        const struct container *inner = member_inner(member);
        if (member->kind == MEMBER_FILE && wanted.accepts(wanted.context, member))
            bytes += member->size + 1;
        else if (inner)
            bytes += reader_wanted_bytes(inner, wanted);
    }
    return bytes;
}

size_t reader_start_part_again(struct reader *reader, struct container *root, size_t first,
                               struct member_filter wanted)
{
    if (root->type->open_entries) {
        reader_start_again(reader, root, wanted);
        return 0;
    }
    size_t next = reader_start(reader, root, first, wanted);
    innermost(reader)->is_first = false;
    return next;
}

static void close_level(struct reader *reader)
{
    struct reader_level *level = &reader->levels[reader->depth--];
    scan_close(&level->scan);
    if (level->scan.container)
        container_release(level->scan.container);
    free(level->borrowed);
    *level = (struct reader_level){0};
}

static bool add_to_hash(void *context, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    struct borrowed_stream *borrowed = context;
    if (borrowed->is_hashed)
        sha256_add(&borrowed->hash, bytes, length);
    return true;
}

static struct stream *borrow_stream(struct stream *stream, struct borrowed_stream *borrowed)
{
    return stream_tap(stream, (struct tap){add_to_hash, borrowed, true, &borrowed->failure});
}

/* Closes the innermost level, once all its bytes have been hashed if they are to be. */
static bool leave(struct reader *reader, struct error *error)
{
    struct reader_level *level = &reader->levels[reader->depth];
    struct container *container = level->scan.container;
    if (level->borrowed->is_hashed) {
        struct stream *rest = borrow_stream(level[-1].scan.stream, level->borrowed);
        container->has_digest = rest && stream_drain(rest, -1, error);
        stream_close(rest);
        container->digest = sha256_finish(&level->borrowed->hash);
    }
    close_level(reader);
    return !error_is_set(error) || scan_locate_error(innermost(reader), error);
}

/* Gives the innermost level a container, if opening one failed, so that its failure has a place. */
static void ensure_container(struct reader *reader)
{
    static const struct container_type unopened = {0};
    struct reader_level *level = &reader->levels[reader->depth];
    if (level->scan.container)
        return;
    const struct member *outer = level[-1].scan.member;
    struct container *container = container_new(&unopened, outer->container->scope);
    container->outer = outer;
    scope_adopt(container);
    level->scan.container = container;
}

/* Attributes an error to the outermost container that caused it.  If that is an inner one, and its
 * own bytes are at fault, it is marked as failed and reading can go on after it. */
static bool recover(struct reader *reader, struct error *error)
{
    while (error_is_set(error)) {
        for (size_t depth = 1; depth <= reader->depth; depth++) {
            assert(reader->levels[depth].borrowed);
            if (!error_is_set(&reader->levels[depth].borrowed->failure))
                continue;
            *error = reader->levels[depth].borrowed->failure;
            while (reader->depth >= depth)
                close_level(reader);
            scan_locate_error(innermost(reader), error);
        }
        if (reader->depth == 0 || !error_blames_file(error) || !reader->levels[0].scan.is_first)
            return false;
        struct error cause = *error;
        error_clear(error);
        ensure_container(reader);
        container_fail(innermost(reader)->container, &cause);
        leave(reader, error);
    }
    return true;
}

/* Adds a level for the current member, whose stream is open.  `known` is its container, if an
 * earlier pass has made one. */
static bool enter(struct reader *reader, struct container *known, struct error *error)
{
    const struct scan *outer = innermost(reader);
    const struct member *member = outer->member;
    struct borrowed_stream *borrowed = xmalloc(sizeof *borrowed);
    assert(reader->depth <= READER_DEPTH_LIMIT);
    reader->levels[++reader->depth].borrowed = borrowed;
    error_clear(&borrowed->failure);
    borrowed->is_hashed = !known && container_may_list_digests(member->container);
    sha256_start(&borrowed->hash);
    if (member->purpose == PURPOSE_ARCHIVE && reader->depth > READER_DEPTH_LIMIT)
        return error_damaged(error, NULL,
                             "it is nested too deeply: the limit is four levels of archives");

    /* A plain file is read in place, unless its bytes must be seen to pass. */
    struct extent file = {.fd = -1};
    if (!borrowed->is_hashed)
        stream_whole_file(outer->stream, &file);
    struct stream *stream = borrow_stream(outer->stream, borrowed);
    if (known) {
        scan_start_again(innermost(reader), known, end_of_wanted(reader, known));
        return container_reopen(known, stream, file, error);
    }
    struct container *inner = container_open(member->container->scope, member, stream, file, error);
    if (!inner)
        return false;
    scope_adopt(inner);
    scan_start_whole(innermost(reader), inner);
    return true;
}

static bool open_member(struct reader *reader, struct error *error)
{
    struct scan *scan = innermost(reader);
    return scan_open(scan, error) &&
           (stream_peek(scan->stream, error) || scan_locate_error(scan, error));
}

/* Opens the current member if it is a container or is wanted, and says in *found if it is the
 * latter. */
static bool take_member(struct reader *reader, bool *found, struct error *error)
{
    struct scan *scan = innermost(reader);
    const struct member *member = scan->member;
    *found = is_wanted(reader, member);
    if (!scan->is_first) {
        struct container *inner = member_inner(member);
        if (inner && end_of_wanted(reader, inner) > 0) {
            *found = false;
            return open_member(reader, error) && enter(reader, inner, error);
        }
        return !*found || open_member(reader, error);
    }
    bool may_hold = member->kind == MEMBER_FILE && member_may_hold_others(member);
    if (!*found && !may_hold)
        return true;
    if (!open_member(reader, error))
        return false;
    if (!may_hold || (member->purpose == PURPOSE_XML &&
                      !fps_may_start(scan->stream->head, scan->stream->head_length)))
        return true;
    *found = false;
    return enter(reader, NULL, error);
}

bool reader_next(struct reader *reader, struct error *error)
{
    reader->member = NULL;
    reader->member_is_lost = false;
    for (;;) {
        bool found = false, ok = scan_next(innermost(reader), error);
        if (ok && !innermost(reader)->member && reader->depth == 0)
            return true;
        if (ok)
            ok = innermost(reader)->member ? take_member(reader, &found, error)
                                           : leave(reader, error);
        if (ok && found) {
            reader->member = innermost(reader)->member;
            return true;
        }
        if (!ok && !recover(reader, error))
            return false;
    }
}

const struct stream *reader_stream(const struct reader *reader)
{
    return reader->levels[reader->depth].scan.stream;
}

bool reader_checks(const struct reader *reader)
{
    return scan_checks(&reader->levels[reader->depth].scan);
}

ssize_t reader_read(struct reader *reader, char *bytes, size_t length, struct error *error)
{
    if (reader->member_is_lost)
        return 0;
    ssize_t got = stream_read(innermost(reader)->stream, bytes, length, error);
    if (got >= 0)
        return got;
    scan_locate_error(innermost(reader), error);
    reader->member_is_lost = true;
    return recover(reader, error) ? 0 : -1;
}

void reader_close(struct reader *reader)
{
    while (reader->depth > 0)
        close_level(reader);
    scan_close(innermost(reader));
}
