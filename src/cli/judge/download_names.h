/* The names that Moodle and Canvas give to the files of a download.  The rules are those of
 * Moodle's mod/assign/classes/downloader.php and Canvas's lib/content_zipper.rb. */
#ifndef LUCKYPIPE_CLI_JUDGE_DOWNLOAD_NAMES_H
#define LUCKYPIPE_CLI_JUDGE_DOWNLOAD_NAMES_H

#include <stdbool.h>
#include <stddef.h>

#define MOODLE_MARK "_assignsubmission_"

enum platform { PLATFORM_NONE, PLATFORM_MOODLE, PLATFORM_CANVAS, PLATFORM_CANVAS_ANONYMOUS };

struct substring {
    const char *start;
    size_t length;
};

/* The parts of such a name.  They point into it. */
struct download_name {
    enum platform platform;
    struct substring prefix; /* all that the platform has added, without a final _ or / */
    struct substring student;
    struct substring id; /* empty for Moodle's default group */
    const char *file;    /* the student's own name for the file; may be empty */
};

/* Reads "Ann Lee_71_assignsubmission_file/sum.py", which may lie in folders.  An underscore may
 * come before the slash, or instead of it. */
bool download_name_of_moodle(const char *path, struct download_name *name);

/* Reads "leeann_LATE_71_902_sum-1.py", where 71 is the student's id and 902 the file's; or
 * "anon_Xk3Ta_902_sum.py".  A download is flat, so only an archive's name may be followed by a
 * slash. */
bool download_name_of_canvas(const char *path, bool is_folder, struct download_name *name);

#endif
