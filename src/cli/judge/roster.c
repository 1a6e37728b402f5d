/* Finds the student of each file: from a learning platform's name for it, or from its folder. */
#include "cli/judge/class_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "pipeline/read/naming/purpose.h"

/* The uploads of one -s. */
struct roster {
    struct class_list *class_list;
    const struct upload *uploads;
    size_t count;
    const char *wrapper; /* a name that starts with the folders that hold everybody's work */
    size_t wrapper_length;
    const char *download; /* of the last upload */
    bool is_not_canvas;   /* although the names are like those of its download */
};

static const char *keep_part(const struct roster *self, const char *text, size_t length)
{
    char part[NAME_BYTES];
    snprintf(part, sizeof part, "%.*s", (int)length, text);
    return dataset_keep(self->class_list->job->dataset, part);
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
        has_several |= slash && download_name_of_canvas(slash + 1, upload->is_folder,
                                                        &(struct download_name){0});
        if (!slash || (!strchr(slash + 1, '/') && !upload->is_folder))
            continue;
        child = child ? child : slash + 1;
        has_several |= strncmp(child, slash + 1, strcspn(child, "/")) != 0 ||
                       !strchr("/", slash[1 + strcspn(child, "/")]);
    }
    if (!has_several || download_name_of_canvas(first, true, &(struct download_name){0}))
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

/* cs_2024_11_ann.zip and cs_2024_12_bob.zip are not two files of the student "cs". */
static bool has_year_for_only_id(const struct roster *self)
{
    struct download_name first = {0}, own;
    for (const struct upload *upload = self->uploads; upload < self->uploads + self->count;
         upload++) {
        const char *name = unwrapped(self, upload);
        if (!name || !download_name_of_canvas(name, upload->is_folder, &own))
            continue;
        first = first.platform ? first : own;
        if (own.id.length != 4 || strncmp(own.id.start, "20", 2) != 0 ||
            own.student.length != first.student.length ||
            strncmp(own.student.start, first.student.start, own.student.length) != 0)
            return false;
    }
    return true;
}

/* `end` points into the upload's name, after the folder or archive of all the students. */
static void set_download(struct roster *self, struct hand_in *hand_in, const char *end)
{
    const char *start = hand_in->upload->name;
    size_t length = (size_t)(end - start);
    if (!self->download || strlen(self->download) != length ||
        strncmp(self->download, start, length) != 0)
        self->download = keep_part(self, start, length);
    hand_in->download = self->download;
}

static bool read_download_name(struct roster *self, const char *path, struct hand_in *hand_in)
{
    struct download_name name;
    if (!download_name_of_moodle(path, &name) &&
        (self->is_not_canvas || !download_name_of_canvas(path, hand_in->upload->is_folder, &name)))
        return false;
    hand_in->name = name.file;
    hand_in->platform = name.platform;
    hand_in->student = keep_part(self, name.student.start, name.student.length);
    hand_in->id = name.id.length > 0 ? keep_part(self, name.id.start, name.id.length) : NULL;
    hand_in->prefix = keep_part(self, name.prefix.start, name.prefix.length);
    set_download(self, hand_in, name.prefix.start);
    return true;
}

/* With one problem, a file on its own is its author's solution. */
static bool find_student(struct roster *self, const char *name, struct hand_in *hand_in)
{
    const struct upload *upload = hand_in->upload;
    size_t length = strcspn(name, "/");
    if (read_download_name(self, name, hand_in))
        return true;
    bool is_lone = !name[length] && !upload->is_folder;
    if (is_lone && (self->class_list->problems.count > 1 || !upload->language))
        return false;
    const char *dot = is_lone ? strrchr(name, '.') : NULL;
    hand_in->student =
        keep_part(self, name, dot ? (size_t)(dot - name) : stem_length(name, length));
    set_download(self, hand_in, name);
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
            strstr(self->uploads[i].name + length, MOODLE_MARK))
            return true;
    return false;
}

static void take_uploads(struct roster *self)
{
    struct class_list *class_list = self->class_list;
    find_wrapper(self);
    self->is_not_canvas = has_year_for_only_id(self);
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

bool class_list_read_roster(struct class_list *class_list, const struct uploads *uploads,
                            const size_t *ends)
{
    struct dataset *dataset = class_list->job->dataset;
    for (size_t i = 0, first = 0; i < class_list->job->settings->solutions.count;
         first = ends[i++]) {
        size_t before = class_list->hand_ins.count;
        take_uploads(&(struct roster){class_list, upload_at(uploads, first), ends[i] - first,
                                      .wrapper = ""});
        if (class_list->hand_ins.count == before &&
            dataset_is_whole(dataset, class_list->job->error))
            return error_set(class_list->job->error,
                             "%s: no student was found: it needs a folder for each, or an export "
                             "from Moodle or Canvas",
                             class_list->job->settings->solutions.items[i]);
    }
    class_list_identify(class_list);
    return dataset_is_whole(dataset, class_list->job->error);
}
