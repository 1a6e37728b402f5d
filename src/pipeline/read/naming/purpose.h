/* What a file that is no test may be, going by its name. */
#ifndef LUCKYPIPE_PIPELINE_READ_NAMING_PURPOSE_H
#define LUCKYPIPE_PIPELINE_READ_NAMING_PURPOSE_H

#include <stdbool.h>

enum purpose {
    PURPOSE_UNKNOWN,
    PURPOSE_IGNORED,  /* see layout_ignores */
    PURPOSE_DOCUMENT, /* or source code: never half of a test */
    PURPOSE_ARCHIVE,
    PURPOSE_XML,           /* perhaps FPS, which holds tests as an archive does */
    PURPOSE_CONFIGURATION, /* some judge's */
    PURPOSE_MANIFEST,
    PURPOSE_LEFT_OUT, /* by the user */
};

#define MANIFEST_NAME "SHA256SUMS"
#define LEMON_SUFFIX ".cdf"

/* The file that an FPS item's settings are listed as. */
#define FPS_ITEM_NAME "fps-item.json"

/* Polygon's files, which are configuration unless they turn out to be FPS. */
#define POLYGON_PROBLEM "problem.xml"
#define POLYGON_CONTEST "contest.xml"

bool is_polygons_name(const char *name);

/* Whether a file is of a kind that no judge reads: a statement, a picture, or what an editor or a
 * compiler has left. */
bool name_has_no_effect(const char *name);

/* Whether a file is named as source code, a header or a script. */
bool name_is_code(const char *name);

/* Whether a file is named as a list of SHA-256 sums. */
bool name_is_manifest(const char *name);

/* Never returns PURPOSE_LEFT_OUT. */
enum purpose purpose_of(const char *name);

#endif
