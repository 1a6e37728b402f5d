/* Writes a copy of a container with the changes applied. */
#ifndef LUCKYPIPE_CLI_MEND_COPY_H
#define LUCKYPIPE_CLI_MEND_COPY_H

#include "cli/mend/changes.h"

/* Writes a change as a file with the name and attributes of `original`.  The file gets a later
 * time, so that tools that compare times and sizes see the change.  That time is the same on every
 * run. */
bool copy_change(struct mending *mending, const struct change *change, struct item original,
                 struct writer *writer);

/* Warns of the attributes of an item that the writer cannot store.  Here and below, `name` is from
 * the source's root. */
void copy_check_attributes(struct mending *mending, const char *name, const struct item *item,
                           const struct writer *writer);

/* Warns that the copy lacks `what`, such as a file's comment. */
void copy_lose(struct mending *mending, const char *name, const char *what);

/* Warns that the copy lacks a link. */
void copy_lose_link(struct mending *mending, const char *name, bool is_writable);

/* Copies an archive or a single test. */
bool copy_members(struct mending *mending, struct container *container, struct writer *writer);

/* Copies a directory, with its dot folders and links. */
bool copy_folder(struct mending *mending, struct writer *writer);

/* Copies an FPS file, uncompressed, as one item. */
bool copy_fps(struct mending *mending, struct container *container, struct item item,
              struct writer *writer);

#endif
