/* Finds the packages of a source. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_PACKAGES_H
#define LUCKYPIPE_PACKAGE_FORMATS_PACKAGES_H

#include "package/formats/builder.h"
#include "package/model/dataset.h"

/* Adds them, in natural order, and marks the members that lie in each.  The source's configuration
 * files must have been kept. */
bool packages_add(struct dataset *dataset, struct error *error);

/* For a command that would have to apply a judge's settings: refuses those that were not read. */
bool packages_are_understood(const struct dataset *dataset, struct error *error);

/* A judge's format is a file here that defines one of these, and a row in packages.c.  The names of
 * its configuration files go in pipeline/read/naming/purpose.c. */

extern const struct package_format format_hydro, format_luogu, format_qduoj, format_hustoj,
    format_kattis, format_domjudge, format_dmoj, format_library_checker, format_polygon,
    format_lemon;

/* Those in unread.c, which are only recognized. */
extern const struct package_format format_cms, format_tps, format_sinol, format_uoj, format_syzoj;

/* Then a subtask's id, and "by its minimum" or "by its sum". */
#define LUOGU_COMMENT "# On the site, score subtask "

/* DMOJ keeps limits on its site too.  These take seconds and MiB. */
#define DMOJ_TIME_COMMENT "# On the site, set the time limit to "
#define DMOJ_MEMORY_COMMENT "# On the site, set the memory limit to "

/* The comparisons that these judges offer, their default first; each list ends with NULL. */
extern const struct comparison *const hydro_comparisons[], *const dmoj_comparisons[];

/* Kattis's default validator, with some of its flags. */
struct comparison kattis_comparison(bool case_matters, bool whitespace_matters);

/* How Kattis calls an output validator that gives no scores, and an input validator. */
extern const struct protocol protocol_kattis, protocol_kattis_validator;

/* How Hydro calls its checkers; the first is testlib's, which also serves its interactors. */
extern const struct protocol hydro_protocols[];

/* DMOJ's, by type: for a checker, and for an interactor.  The second type is testlib. */
extern const struct protocol dmoj_protocols[][2], protocol_dmoj_python;

extern const struct protocol protocol_qduoj, protocol_hustoj;

/* What a test is worth if others have points in their names, as NAME[30] has, and it has none. */
enum { HUSTOJ_USUAL_POINTS = 10 };

/* What its importer takes. */
enum { QDUOJ_MOST_SECONDS = 60, QDUOJ_MOST_MIB = 10240 };

/* Those under "limits" that are part of an admission. */
#define KATTIS_LIMITS "code compilation_time compilation_memory "
#define KATTIS_SECRET "data/secret/"

#endif
