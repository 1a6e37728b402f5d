/* Finds the student of each file: from a learning platform's name for it, or from its folder. */
#include "cli/judge/class_list.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/path.h"
#include "base/system.h"
#include "base/utf8.h"
#include "pipeline/read/naming/purpose.h"

#define DIGITS "0123456789"
#define MOODLE "_assignsubmission_"

/* The uploads of one -s. */
struct roster {
    struct class_list *class_list;
    const struct upload *uploads;
    size_t count;
    const char *wrapper; /* a name that starts with the folders that hold everybody's work */
    size_t wrapper_length;
};

static const char *keep_part(const struct roster *self, const char *text, size_t length)
{
    char part[NAME_BYTES];
    snprintf(part, sizeof part, "%.*s", (int)length, text);
    return dataset_keep(self->class_list->job->dataset, part);
}

/* "Ann Lee_71_assignsubmission_file_/sum.py", or the same without the slash. */
static bool read_moodle(const struct roster *self, const char *name, struct hand_in *hand_in)
{
    const char *mark = strstr(name, MOODLE), *number = mark, *start;
    while (number && number > name && strchr(DIGITS, number[-1]))
        number--;
    if (!mark || number == mark || number - name < 2 || number[-1] != '_')
        return false;
    for (start = number - 1; start > name && start[-1] != '/';)
        start--;
    const char *rest = mark + strlen(MOODLE);
    rest += strcspn(rest, "_/");
    rest += *rest == '_';
    hand_in->name = rest + (*rest == '/');
    hand_in->student = keep_part(self, start, (size_t)(number - 1 - start));
    hand_in->number = strtoull(number, NULL, 10);
    hand_in->export_length = (size_t)(start - hand_in->upload->name);
    return true;
}

/* "leeann_LATE_71_902_sum-1.py", where 71 is the student's number and 902 the file's. */
static bool read_canvas(const struct roster *self, const char *name, struct hand_in *hand_in)
{
    size_t length = strcspn(name, "/");
    for (const char *at = name + 1;
         length > 0 && (at = memchr(at, '_', length - (size_t)(at - name))); at++) {
        size_t first = strspn(at + 1, DIGITS),
               second = first > 0 && at[1 + first] == '_' ? strspn(at + 2 + first, DIGITS) : 0;
        if (second == 0 || at[2 + first + second] != '_')
            continue;
        size_t own = (size_t)(at - name), late = strlen("_late");
        own -= own > late && strncasecmp(at - late, "_late", late) == 0 ? late : 0;
        hand_in->name = at + 3 + first + second;
        hand_in->student = keep_part(self, name, own);
        hand_in->number = strtoull(at + 1, NULL, 10);
        hand_in->export_length = (size_t)(name - hand_in->upload->name);
        return true;
    }
    return false;
}

static size_t stem_length(const char *name, size_t length)
{
    char part[NAME_BYTES];
    snprintf(part, sizeof part, "%.*s", (int)length, name);
    return name_without_archive(part);
}

static bool names_problem(const struct roster *self, const char *name)
{
    size_t length = strcspn(name, "/");
    const char *dot = memrchr(name, '.', length);
    return class_list_problem_named(self->class_list, name, dot ? (size_t)(dot - name) : length) !=
           NO_PROBLEM;
}

/* NULL if it lies outside the wrapper. */
static const char *unwrapped(const struct roster *self, const struct upload *upload)
{
    const char *name = upload->inner ? upload->inner : path_base(upload->name);
    return strncmp(name, self->wrapper, self->wrapper_length) == 0 && name[self->wrapper_length]
               ? name + self->wrapper_length
               : NULL;
}

/* A single folder is a student's own if anything in it is named after a problem, or if it holds
 * only one folder.  Otherwise it is the class's. */
static bool unwrap(struct roster *self)
{
    const char *first = NULL, *child = NULL;
    size_t length = 0;
    bool has_several = false;
    for (const struct upload *upload = self->uploads; upload < self->uploads + self->count;
         upload++) {
        const char *name = unwrapped(self, upload), *slash = name ? strchr(name, '/') : NULL;
        if (!name || (!slash && !upload->is_folder && !upload->language))
            continue;
        if (!first)
            length = strcspn(first = name, "/");
        if (strcspn(name, "/") != length || strncmp(name, first, length) != 0 ||
            (slash && names_problem(self, slash + 1)))
            return false;
        struct hand_in trial = {.upload = upload};
        has_several |= slash && read_canvas(self, slash + 1, &trial);
        if (!slash || (!strchr(slash + 1, '/') && !upload->is_folder))
            continue;
        child = child ? child : slash + 1;
        has_several |= strncmp(child, slash + 1, strcspn(child, "/")) != 0 ||
                       !strchr("/", slash[1 + strcspn(child, "/")]);
    }
    if (!has_several || read_canvas(self, first, &(struct hand_in){.upload = self->uploads}))
        return false;
    self->wrapper = keep_part(self, self->wrapper, self->wrapper_length);
    char path[2 * NAME_BYTES];
    self->wrapper_length =
        (size_t)snprintf(path, sizeof path, "%s%.*s/", self->wrapper, (int)length, first);
    self->wrapper = dataset_keep(self->class_list->job->dataset, path);
    return *self->wrapper != '\0';
}

/* A Lemon contest keeps its entrants in source/. */
static void find_wrapper(struct roster *self)
{
    for (const struct upload *upload = self->uploads; upload < self->uploads + self->count;
         upload++) {
        char folder[2 * NAME_BYTES];
        if (!upload->inner || !path_has_suffix(upload->inner, LEMON_SUFFIX) ||
            strchr(upload->inner + strcspn(upload->inner, "/") +
                       (strchr(upload->inner, '/') != NULL),
                   '/'))
            continue;
        size_t length =
            (size_t)snprintf(folder, sizeof folder, "%.*ssource/",
                             (int)(path_base(upload->inner) - upload->inner), upload->inner);
        for (size_t i = 0; i < self->count; i++) {
            if (!self->uploads[i].inner || strncmp(self->uploads[i].inner, folder, length) != 0)
                continue;
            self->wrapper = dataset_keep(self->class_list->job->dataset, folder);
            self->wrapper_length = strlen(self->wrapper);
            return;
        }
        return;
    }
    for (size_t depth = 0; depth < 8 && unwrap(self);)
        depth++;
}

/* With one problem, a file on its own is its author's solution. */
static bool find_student(const struct roster *self, const char *name, struct hand_in *hand_in)
{
    const struct upload *upload = hand_in->upload;
    size_t length = strcspn(name, "/");
    if (read_moodle(self, name, hand_in) || read_canvas(self, name, hand_in))
        return true;
    bool is_lone = !name[length] && !upload->is_folder;
    if (is_lone && (self->class_list->problems.count > 1 || !upload->language))
        return false;
    const char *dot = is_lone ? strrchr(name, '.') : NULL;
    hand_in->student =
        keep_part(self, name, dot ? (size_t)(dot - name) : stem_length(name, length));
    hand_in->name = is_lone ? name : name + length + (name[length] == '/');
    return true;
}

/* A folder that holds a platform's export is no student. */
static bool holds_export(const struct roster *self, size_t index)
{
    const char *folder = self->uploads[index].name;
    size_t length = strlen(folder);
    for (size_t i = index > 0 ? index - 1 : 0; i < self->count && i <= index + 2; i++)
        if (strncmp(self->uploads[i].name, folder, length) == 0 &&
            strstr(self->uploads[i].name + length, MOODLE))
            return true;
    return false;
}

static void take_uploads(struct roster *self)
{
    struct class_list *class_list = self->class_list;
    find_wrapper(self);
    for (size_t i = 0; i < self->count; i++) {
        const struct upload *upload = &self->uploads[i];
        const char *name = unwrapped(self, upload);
        struct hand_in hand_in = {.upload = upload, .order = (uint32_t)class_list->hand_ins.count};
        if (!name || (upload->is_folder && !upload->read_error && holds_export(self, i)))
            continue;
        if (find_student(self, name, &hand_in))
            dataset_add(class_list->job->dataset, &class_list->hand_ins, &hand_in, sizeof hand_in);
        else
            warnings_add(&class_list->job->dataset->warnings, "not-judged", upload->name,
                         "not judged: it is not in any student's folder");
    }
}

static int by_student(const void *left, const void *right)
{
    const struct hand_in *a = left, *b = right;
    int order = system_compare_naturally(a->student, b->student);
    return order != 0 ? order : (a->order > b->order) - (a->order < b->order);
}

static size_t end_of_student(const struct class_list *self, size_t first)
{
    size_t end = first;
    while (end < self->hand_ins.count && strcmp(class_list_hand_in(self, end)->student,
                                                class_list_hand_in(self, first)->student) == 0)
        end++;
    return end;
}

/* Separates students with the same name.  Two numbers in one export are two people.  Moodle numbers
 * them anew for each export. */
static void separate_same_names(struct class_list *self)
{
    for (size_t first = 0, end; first < self->hand_ins.count; first = end) {
        bool are_several = false;
        end = end_of_student(self, first);
        for (const struct hand_in *a = class_list_hand_in(self, first);
             a + 1 < class_list_hand_in(self, end); a++)
            are_several |= a->number != a[1].number && a->number && a[1].number &&
                           a->export_length == a[1].export_length &&
                           strncmp(a->upload->name, a[1].upload->name, a->export_length) == 0;
        for (struct hand_in *own = class_list_hand_in(self, first);
             are_several && own < class_list_hand_in(self, end); own++) {
            char name[NAME_BYTES + 32];
            snprintf(name, sizeof name, "%s (%" PRIu64 ")", own->student, own->number);
            own->student = dataset_keep(self->job->dataset, name);
        }
    }
}

bool class_list_read_roster(struct class_list *class_list, const struct uploads *uploads,
                            const size_t *ends)
{
    struct dataset *dataset = class_list->job->dataset;
    for (size_t i = 0, first = 0; i < class_list->job->settings->solutions.count;
         first = ends[i++]) {
        size_t before = class_list->hand_ins.count;
        take_uploads(
            &(struct roster){class_list, upload_at(uploads, first), ends[i] - first, "", 0});
        if (class_list->hand_ins.count == before &&
            dataset_is_whole(dataset, class_list->job->error))
            return error_set(class_list->job->error,
                             "%s: no student was found: it needs a folder for each, or an export "
                             "from Moodle or Canvas",
                             class_list->job->settings->solutions.items[i]);
    }
    vector_sort(&class_list->hand_ins, sizeof(struct hand_in), by_student);
    separate_same_names(class_list);
    vector_sort(&class_list->hand_ins, sizeof(struct hand_in), by_student);
    for (size_t first = 0, end; first < class_list->hand_ins.count; first = end) {
        struct student student = {class_list_hand_in(class_list, first)->student,
                                  {first, end = end_of_student(class_list, first)},
                                  {0}};
        dataset_add(dataset, &class_list->students, &student, sizeof student);
        if (!utf8_valid(student.name))
            warnings_add(
                &dataset->warnings, "encoding", student.name,
                "this name is not UTF-8; name its encoding with --encoding, such as GBK or CP866");
    }
    return dataset_is_whole(dataset, class_list->job->error);
}

void class_list_note(struct class_list *class_list, struct student *student, const char *kind,
                     const struct upload *upload, const char *why)
{
    enum { NOTES = 8 };
    char note[ERROR_BYTES];
    warnings_add(&class_list->job->dataset->warnings, kind, upload->name, "not judged: %s", why);
    snprintf(note, sizeof note, "%s is not judged: %s", path_base(upload->name), why);
    if (student->notes.count < NOTES)
        strings_add(&student->notes, note);
}
