/* Resolves the links of a container as the file system would after unpacking.  A hard link gets the
 * file that had its target's name at that point in the archive.  A soft link gets the file that has
 * the name at the end, following any links to folders on the way. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_LINKS_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_LINKS_H

#include "base/buffer.h"
#include "pipeline/read/container/container.h"

/* The most links, and the most path components, that following one link may take. */
enum { LINK_HOP_LIMIT = 40, LINK_STEP_LIMIT = 256 };

enum link_outcome {
    LINK_TO_MEMBER,
    LINK_TO_FOLDER,
    LINK_TO_ANCESTOR, /* a folder that it lies in, which is not entered again */
    LINK_DANGLES,
    LINK_TOO_LONG,
    LINK_UNSURE, /* the archive writes files through a link, so tools differ in what they unpack */
};

struct link_end {
    union {
        const struct member *member; /* for LINK_TO_MEMBER; it is no link */
        const char *folder; /* for LINK_TO_FOLDER; from the source's root, and through no link */
    };
    enum link_outcome outcome;
};

/* Sets ends[id] for each link.  The catalog must be complete.  Folders' names are kept in `texts`.
 */
bool links_follow(const struct container *container, struct link_end *ends, struct arena *texts,
                  struct error *error);

/* Refuses a source whose links would repeat too much of it in a result. */
bool links_admit_copies(uint64_t distinct_bytes, uint64_t repeated_bytes, struct error *error);

#define LINK_FROM_PIPE "a link whose content cannot be read from a pipe; name the file instead"

#define LINK_LEADS_OUT                                                                             \
    "a link that leads out of the source; to allow that, name the folder that it leads to with "   \
    "--follow-links"

/* Returns a message that says why a link has no content. */
const char *link_outcome_text(enum link_outcome outcome);

#endif
