/* Finds the packages of a source. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_PACKAGES_H
#define LUCKYPIPE_PACKAGE_FORMATS_PACKAGES_H

#include "package/formats/builder.h"
#include "package/model/dataset.h"

/* Adds the packages, in natural order, and marks the members of each.  The source's configuration
 * files must have been kept. */
bool packages_add(struct dataset *dataset, struct error *error);

/* For a command that must apply a judge's settings: fails if a package's settings were not read. */
bool packages_are_understood(const struct dataset *dataset, struct error *error);

/* The formats that luckypipe reads.  To add one, define it in a file of this folder, add a row to
 * packages.c, and add the names of its configuration files to pipeline/read/naming/purpose.c. */
extern const struct package_format format_hydro, format_luogu, format_qduoj, format_hustoj,
    format_kattis, format_domjudge, format_dmoj, format_library_checker, format_polygon,
    format_lemon;

/* The formats that are only recognized; see unread.c. */
extern const struct package_format format_cms, format_tps, format_sinol, format_uoj, format_syzoj;

/* Luogu keeps a subtask's scoring on its site.  The id follows, and "by its minimum" or "by its
 * sum". */
#define LUOGU_COMMENT "# On the site, score subtask "

/* DMOJ keeps limits on its site.  Seconds and MiB follow these. */
#define DMOJ_TIME_COMMENT "# On the site, set the time limit to "
#define DMOJ_MEMORY_COMMENT "# On the site, set the memory limit to "

/* The comparisons that these judges offer, their default first; each list ends with NULL. */
extern const struct comparison *const hydro_comparisons[], *const dmoj_comparisons[];

/* Returns the comparison of Kattis's default validator, with or without two of its flags. */
struct comparison kattis_comparison(bool case_matters, bool whitespace_matters);

/* How Kattis calls an output validator that gives no scores, and an input validator. */
extern const struct protocol protocol_kattis, protocol_kattis_validator;

/* How Hydro calls its checkers; the first is testlib's, which also serves its interactors. */
extern const struct protocol hydro_protocols[];

/* Among Hydro's judge_extra_files, this script replaces the command that compiles them. */
#define HYDRO_COMPILE_SCRIPT "compile.sh"

/* How DMOJ calls its programs, by type: [0] for a checker, and [1] for an interactor.  The second
 * type is testlib. */
extern const struct protocol dmoj_protocols[][2], protocol_dmoj_python;

/* The files that luckypipe adds to a checker of the last kind, to run it, are named with this. */
#define DMOJ_DRIVER_STEM "luckypipe."

/* How QDUOJ and HUSTOJ call a checker. */
extern const struct protocol protocol_qduoj, protocol_hustoj;

/* What a test is worth if others have points in their names, as NAME[30] has, and it has none. */
enum { HUSTOJ_USUAL_POINTS = 10 };

/* The highest limits that QDUOJ's importer accepts. */
enum { QDUOJ_MOST_SECONDS = 60, QDUOJ_MOST_MIB = 10240 };

/* The keys under "limits" that belong to a package's language_rules. */
#define KATTIS_LIMITS "code compilation_time compilation_memory "
/* A package's metadata has this key if it has titles in several languages. */
#define METADATA_OTHER_TITLES "titles in other languages"

#define KATTIS_SECRET "data/secret/"

#endif
