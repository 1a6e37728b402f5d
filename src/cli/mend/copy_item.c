/* What the copiers do for any one item. */
#include "cli/mend/copy.h"

#include <sys/stat.h>
#include <unistd.h>

/* A zip's clock has steps of two seconds. */
enum { LATER_SECONDS = 2 };

bool copy_change(struct mending *mending, const struct change *change, struct item original,
                 struct writer *writer)
{
    struct job *job = mending->job;
    struct item item = {
        .name = original.name, .attributes = original.attributes, .size = change->text.length};
    item.attributes.has_mode &= original.kind != ITEM_SOFT_LINK;
    item.attributes.time += LATER_SECONDS;
    return writer_add_stream(writer, &item, blob_open(change->text), job->error);
}

void copy_lose(struct mending *mending, const char *name, const char *what)
{
    warnings_add(&mending->job->dataset->warnings, "lost", name, "not kept: %s", what);
}

void copy_lose_link(struct mending *mending, const char *name, bool is_writable)
{
    copy_lose(mending, name,
              is_writable
                  ? "the link, which would lead to the wrong bytes; it is now a file"
                  : "the hard link, which only a folder or a tar can store; it is now a file");
}

void copy_check_attributes(struct mending *mending, const char *name, const struct item *item,
                           const struct writer *writer)
{
    const struct attributes *attributes = &item->attributes;
    const struct owner *owner = attributes->owner;
    enum pack_layout layout = writer->format.layout;
    if (attributes->has_extras)
        copy_lose(mending, name, "its extended attributes, access list or comment");
    /* An archive names root as the owner when it has no particular owner. */
    if (owner && layout != PACK_TAR && owner->user != 0 && owner->user != geteuid())
        copy_lose(mending, name, "its owner, which is stored only in a tar");
    if (layout == PACK_FOLDER && item->kind == ITEM_FILE && attributes->mode & (S_ISUID | S_ISGID))
        copy_lose(mending, name, "its set-user-ID or set-group-ID bit");
    mending->needs_check |= attributes->has_mode && !(attributes->mode & S_IRUSR);
}
