#include "cli/judge/download_names.h"

#include "base/words.h"
#include "pipeline/read/naming/name.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static struct substring between(const char *start, const char *end)
{
    return (struct substring){start, (size_t)(end - start)};
}

bool download_name_of_moodle(const char *path, struct download_name *name)
{
    const char *mark = strstr(path, MOODLE_MARK), *start = mark, *id = mark;
    if (!mark)
        return false;
    while (start > path && start[-1] != '/')
        start--;
    while (id > start && isdigit((unsigned char)id[-1]))
        id--;
    bool has_id = id < mark && id - start >= 2 && id[-1] == '_';
    const char *end = mark + strlen(MOODLE_MARK);
    end += strcspn(end, "_/");
    const char *file = end + (*end == '_');
    *name = (struct download_name){PLATFORM_MOODLE, between(start, end),
                                   between(start, has_id ? id - 1 : mark),
                                   between(has_id ? id : mark, mark), file + (*file == '/')};
    return start < mark;
}

/* Returns the end of a number that an underscore follows, or NULL.  Canvas writes no leading zero.
 */
static const char *end_of_number(const char *text)
{
    const char *end = text + strspn(text, "0123456789");
    return end > text && *text != '0' && *end == '_' ? end : NULL;
}

/* Reads what follows the id, which ends at an underscore.  A text or a link has no number of a
 * file. */
static bool read_canvas_file(const char *path, struct download_name *name)
{
    const char *id_end = name->id.start + name->id.length, *end = end_of_number(id_end + 1);
    if (!end && words_contain("_text.html _link.html ", id_end))
        end = id_end;
    if (!end)
        return false;
    name->prefix = between(path, end);
    name->file = end + 1;
    return true;
}

static bool read_anonymous(const char *path, struct download_name *name)
{
    enum { ID_BYTES = 5 };
    const char *start = path + (strncmp(path, "LATE_", strlen("LATE_")) == 0 ? strlen("LATE_") : 0);
    if (strncmp(start, "anon_", strlen("anon_")) != 0)
        return false;
    const char *id = start + strlen("anon_"), *end = id;
    while (isalnum((unsigned char)*end))
        end++;
    *name = (struct download_name){.platform = PLATFORM_CANVAS_ANONYMOUS,
                                   .student = between(start, end),
                                   .id = between(id, end)};
    return end - id == ID_BYTES && *end == '_' && read_canvas_file(path, name);
}

static bool is_real_folder(const char *path, bool is_folder)
{
    char first[NAME_BYTES];
    size_t length = strcspn(path, "/");
    snprintf(first, sizeof first, "%.*s", (int)length, path);
    return (is_folder || path[length]) && name_without_archive(first) == strlen(first);
}

bool download_name_of_canvas(const char *path, bool is_folder, struct download_name *name)
{
    if (is_real_folder(path, is_folder))
        return false;
    if (read_anonymous(path, name))
        return true;
    for (const char *at = path; *at && *at != '/'; at++) {
        const char *end = at > path && *at == '_' ? end_of_number(at + 1) : NULL;
        size_t late = strlen("_LATE");
        if (!end)
            continue;
        bool is_late = (size_t)(at - path) > late && strncasecmp(at - late, "_LATE", late) == 0;
        *name = (struct download_name){.platform = PLATFORM_CANVAS,
                                       .student = between(path, is_late ? at - late : at),
                                       .id = between(at + 1, end)};
        if (read_canvas_file(path, name))
            return true;
    }
    return false;
}
