/* Classifies the files that are not tests, by their names. */
#ifndef LUCKYPIPE_PIPELINE_READ_NAMING_PURPOSE_H
#define LUCKYPIPE_PIPELINE_READ_NAMING_PURPOSE_H

#include <stdbool.h>

enum purpose {
    PURPOSE_UNKNOWN,
    PURPOSE_IGNORED,  /* see layout_ignores */
    PURPOSE_DOCUMENT, /* a document or source code; never an input or an answer */
    PURPOSE_ARCHIVE,
    PURPOSE_XML,           /* perhaps FPS, which holds tests as an archive does */
    PURPOSE_CONFIGURATION, /* a judge's configuration file */
    PURPOSE_MANIFEST,
    PURPOSE_LEFT_OUT, /* by --include or --exclude */
};

#define MANIFEST_NAME "SHA256SUMS"
#define LEMON_SUFFIX ".cdf"

/* The file that an FPS item's settings are listed as. */
#define FPS_ITEM_NAME "fps-item.json"

/* In that file, a mapping whose keys name the item's other elements that have any text. */
#define FPS_OTHERS_KEY "#others"

/* Polygon's files, which are configuration unless they turn out to be FPS. */
#define POLYGON_PROBLEM "problem.xml"
#define POLYGON_CONTEST "contest.xml"

/* Whether a file is named problem.xml or contest.xml. */
bool is_polygons_name(const char *name);

/* Whether a file is of a kind that no judge reads: a statement, a picture, or a leftover of an
 * editor or a compiler. */
bool name_has_no_effect(const char *name);

/* Whether a file is named as source code, a header or a script. */
bool name_is_code(const char *name);

/* Whether a file is named as a list of SHA-256 sums. */
bool name_is_manifest(const char *name);

/* Classifies a name.  Never returns PURPOSE_LEFT_OUT. */
enum purpose purpose_of(const char *name);

#endif
