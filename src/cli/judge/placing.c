/* What the path of a student's file says: which problem it is for, and whether it is a unit test or
 * a tool's file. */
#include "cli/judge/class_list.h"

#include "base/array.h"
#include "base/path.h"
#include "base/words.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

/* Canvas and browsers number a file that comes again: sum-1.py, sum (1).py. */
static uint32_t problem_named(const struct class_list *class_list, const char *name, size_t length)
{
    uint32_t problem = class_list_problem_named(class_list, name, length);
    size_t end = length - (length > 0 && name[length - 1] == ')'), start = end;
    while (start > 0 && isdigit((unsigned char)name[start - 1]))
        start--;
    return problem == NO_PROBLEM && start > 1 && start < end && strchr("-(", name[start - 1])
               ? class_list_problem_named(class_list, name, start - 1)
               : problem;
}

static bool is_named_like_unit_test(const char *file)
{
    static const char *const globs[] = {"test_*",     "*_test.*", "*_tests.*",
                                        "*.test.*",   "*.spec.*", "conftest.py",
                                        "Test[A-Z]*", "?*Test.*", "?*Tests.*"};
    for (size_t i = 0; i < COUNT_OF(globs); i++)
        if (fnmatch(globs[i], file, 0) == 0)
            return true;
    return false;
}

static bool is_folder_of_tool(const char *folder)
{
    return words_contain("build target out bin obj dist Debug Release venv env virtualenv ",
                         folder) ||
           fnmatch("cmake-build-*", folder, 0) == 0;
}

/* The nearest folder whose name says a problem. */
struct named_folder {
    uint32_t problem;
    size_t length; /* of its path, with the slash */
};

/* Returns the length of the folder that holds a file or, if that is named src, of the one above. */
static size_t project_length(const char *path)
{
    size_t length = (size_t)(path_base(path) - path);
    if (length < strlen("src/"))
        return length;
    size_t above = length - strlen("src/");
    bool is_src = strncmp(path + above, "src/", strlen("src/")) == 0 &&
                  (above == 0 || path[above - 1] == '/');
    return is_src ? above : length;
}

struct placing class_list_place(const struct class_list *class_list, const char *path)
{
    const char *file = path_base(path), *dot = strrchr(file, '.');
    size_t stem_length = dot ? (size_t)(dot - file) : strlen(file);
    uint32_t named = problem_named(class_list, file, stem_length);
    struct placing own = {.stem_length = stem_length,
                          .home_length = project_length(path),
                          .sources_length = (size_t)(file - path),
                          .is_unit_test = named == NO_PROBLEM && is_named_like_unit_test(file),
                          .is_from_tool = named == NO_PROBLEM &&
                                          words_contain("gradlew mvnw configure setup.py ", file)};
    struct named_folder exact = {NO_PROBLEM, 0}, partial = exact;
    for (const char *start = path, *slash; (slash = strchr(start, '/')); start = slash + 1) {
        char folder[NAME_BYTES];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - start), start);
        struct named_folder found = {
            problem_named(class_list, folder, name_without_archive(folder)),
            (size_t)(slash + 1 - path)};
        if (found.problem != NO_PROBLEM) {
            exact = found;
            continue;
        }
        own.is_unit_test |= words_contain("test tests __tests__ ", folder);
        own.is_from_tool |= is_folder_of_tool(folder);
        found.problem = class_list_problem_within(class_list, folder, name_without_archive(folder));
        partial = found.problem != NO_PROBLEM ? found : partial;
    }

    const struct {
        uint32_t problem;
        enum naming naming;
    } claims[] = {{named, NAMED_EXACTLY},
                  {exact.problem, NAMED_BY_FOLDER},
                  {class_list_problem_within(class_list, file, stem_length), NAMED_BY_PART},
                  {partial.problem, NAMED_BY_FOLDER}};
    own.problem = NO_PROBLEM;
    for (size_t i = 0; i < COUNT_OF(claims) && own.problem == NO_PROBLEM; i++) {
        own.problem = claims[i].problem;
        own.naming = own.problem == NO_PROBLEM ? NAMED_NOT : claims[i].naming;
    }
    struct named_folder home = exact.problem != NO_PROBLEM ? exact : partial;
    own.has_own_folder = own.problem != NO_PROBLEM && home.problem == own.problem;
    if (own.has_own_folder)
        own.home_length = own.sources_length = home.length;
    return own;
}
