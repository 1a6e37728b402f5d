/* What a file that is no test may be, going by its name. */
#ifndef LUCKYPIPE_NAMING_PURPOSE_H
#define LUCKYPIPE_NAMING_PURPOSE_H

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

/* Never returns PURPOSE_LEFT_OUT. */
enum purpose purpose_of(const char *name);

#endif
