/* Writes a container's content with the changes in it. */
#ifndef LUCKYPIPE_CLI_MEND_COPY_H
#define LUCKYPIPE_CLI_MEND_COPY_H

#include "cli/mend/changes.h"

/* In copy_item.c.  Writes a change as a file with the name and attributes of `original`.  It gets a
 * later time, by which tools that compare times and sizes can tell it, and one that is the same on
 * every run. */
bool copy_change(struct mending *mending, const struct change *change, struct item original,
                 struct writer *writer);

/* Also there: these warn of what a copy will lack.  Names are from the source's root. */
void copy_check_attributes(struct mending *mending, const char *name, const struct item *item,
                           const struct writer *writer);
void copy_lose(struct mending *mending, const char *name, const char *what);
void copy_lose_link(struct mending *mending, const char *name, bool is_writable);

/* An archive or a single test; in copy_archive.c. */
bool copy_members(struct mending *mending, struct container *container, struct writer *writer);

/* A directory, with its dot folders and links; in copy_folder.c. */
bool copy_folder(struct mending *mending, struct writer *writer);

/* An FPS file, uncompressed, as one item; in copy_fps.c. */
bool copy_fps(struct mending *mending, struct container *container, struct item item,
              struct writer *writer);

#endif
