#include "package/formats/manifests.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/sums.h"
#include "base/utf8.h"
#include "package/model/alignment.h"
#include "pipeline/read/stream/sink.h"
#include "pipeline/read/stream/sniff.h"

#include <inttypes.h>
#include <stdlib.h>

enum { IS_LISTED = 1, IS_COVERED = 2 }; /* the latter by a manifest in a folder above it */

/* Reads the lines of one manifest. */
struct line_reader {
    uint64_t line;
    const char *fault; /* of that line; or NULL */
    /* These return false after an error.  The second may be NULL. */
    bool (*take_file)(void *context, char *name, const struct digest *digest);
    bool (*take_comment)(void *context, const char *comment);
    void *context;
    bool refuses_lone_cr; /* though a name may hold one */
};

struct checksum_list {
    struct dataset *dataset;
    uint8_t *marks; /* by member id */
    const struct member *manifest;
};

static void add_line_defect(struct checksum_list *list, uint64_t line, const char *what)
{
    dataset_add_defect(list->dataset,
                       (struct defect){.kind = FAULT_CHECKSUM,
                                       .package = NO_PACKAGE,
                                       .file = list->manifest->name,
                                       .line = line},
                       "%s", what);
}

/* Whether a folder on the way is listed as a skipped file, as a directory's dot folders are. */
static bool lies_in_unentered_folder(const struct dataset *dataset, const char *name)
{
    char path[NAME_BYTES];
    stpcpy(path, name);
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        const struct member *member = dataset_find(dataset, path);
        if (member)
            return member->kind != MEMBER_FILE;
    }
    return false;
}

bool manifests_resolve(const struct dataset *dataset, const struct member *manifest,
                       const char *listed, char name[NAME_BYTES])
{
    char folder[NAME_BYTES];
    if (!name_join(name_folder(manifest->name, folder), listed, name))
        return false;
    if (strchr(name, '\\') && !dataset_find(dataset, name)) {
        name_from_windows(name);
        name_tidy(name);
    }
    return true;
}

bool manifests_can_check(const struct dataset *dataset, const char *name)
{
    return selection_takes(dataset->source->scope.selection, name) &&
           (dataset_find(dataset, name) || !lies_in_unentered_folder(dataset, name));
}

/* Unless the file lies inside the source, its name is as the manifest has it. */
static void add_checksum(struct checksum_list *list, const char *name, bool is_inside,
                         const struct digest *digest)
{
    struct dataset *dataset = list->dataset;
    const struct member *member = is_inside ? dataset_find(dataset, name) : NULL;
    /* `sha256sum * >SHA256SUMS` may list the manifest itself, which no digest could fit. */
    if (member == list->manifest ||
        (is_inside && !selection_takes(dataset->source->scope.selection, name)))
        return;
    if (member) {
        struct checksum checksum = {.member = member, .listed_in = list->manifest};
        memcpy(checksum.digest, digest->bytes, sizeof digest->bytes);
        dataset_add(dataset, &dataset->checksums, &checksum, sizeof checksum);
        list->marks[member->id] |= IS_LISTED;
    } else if (is_inside && lies_in_unentered_folder(dataset, name)) {
        warnings_add(&dataset->warnings, "unchecked", name,
                     "its checksum is not checked: its folder is not entered");
    } else {
        dataset_add_defect(dataset,
                           (struct defect){.kind = FAULT_CHECKSUM,
                                           .package = NO_PACKAGE,
                                           .file = name,
                                           .remedy = is_inside ? name : NULL,
                                           .missing_from = is_inside ? list->manifest->name : NULL},
                           "this file is %s, though %s lists it",
                           is_inside ? "missing" : "outside the source", list->manifest->name);
    }
}

static bool take_listed_file(void *context, char *listed, const struct digest *digest)
{
    struct checksum_list *list = context;
    char name[NAME_BYTES];
    bool is_inside = manifests_resolve(list->dataset, list->manifest, listed, name);
    add_checksum(list, is_inside ? name : listed, is_inside, digest);
    return true;
}

/* Returns false if the rest of the file is not worth reading. */
static bool take_line(void *context, char *line, size_t length, bool has_end)
{
    (void)has_end;
    struct line_reader *self = context;
    if (++self->line == 1 && strncmp(line, UTF8_BOM, UTF8_BOM_BYTES) == 0) {
        line += UTF8_BOM_BYTES;
        length -= UTF8_BOM_BYTES;
    }
    if (strlen(line) != length) {
        self->fault = "this is not a line from sha256sum" UTF16_ADVICE;
        return false;
    }
    if (length > 0 && line[length - 1] == '\r')
        line[--length] = '\0';
    line += strspn(line, " \t");
    if (!*line)
        return true;
    if (*line == '#')
        return !self->take_comment || self->take_comment(self->context, line);
    if (self->refuses_lone_cr && strchr(line, '\r')) {
        self->fault = "its lines end in CR alone; save it with LF";
        return false;
    }
    enum placeholder placeholder = placeholder_of(line, strlen(line));
    struct digest digest;
    char *name = sums_parse_line(line, &digest);
    if (name)
        return self->take_file(self->context, name, &digest);
    self->fault = placeholder == PLACEHOLDER_LFS || placeholder == PLACEHOLDER_HTML
                      ? placeholder_text(placeholder)
                      : "this is not a line from sha256sum";
    return false;
}

static void read_manifest(struct checksum_list *list, struct error *error)
{
    struct dataset *dataset = list->dataset;
    const struct member *manifest = list->manifest;
    const struct blob *kept = dataset_text(dataset, manifest);
    if (!kept || kept->length > MANIFEST_LIMIT) {
        add_line_defect(list, 0,
                        kept ? "it is too long: the limit is 1 GiB"
                             : "it is not a file that can be read");
        return;
    }
    char folder[NAME_BYTES];
    struct span span = dataset_below(dataset, name_folder(manifest->name, folder));
    for (size_t i = span.first; i < span.end; i++)
        list->marks[dataset->by_name[i]->id] |= IS_COVERED;
    struct line_reader reader = {.take_file = take_listed_file, .context = list};
    stream_each_line(blob_open(*kept), take_line, &reader, error);
    if (reader.fault)
        add_line_defect(list, reader.line, reader.fault);
}

/* The digest of an archive covers all that is in it. */
static bool is_listed(const struct checksum_list *list, const struct member *member)
{
    while (member && !(list->marks[member->id] & IS_LISTED))
        member = member->container->outer;
    return member != NULL;
}

/* solve lists only answers, so either file will do. */
static void warn_of_unlisted(const struct checksum_list *list)
{
    struct dataset *dataset = list->dataset;
    for (size_t i = 0; i < dataset->tests.count; i++) {
        const struct test *test = dataset_test(dataset, i);
        const struct member *member = test_member(test);
        if ((list->marks[member->id] & IS_COVERED) && !is_listed(list, test->input) &&
            !is_listed(list, test->answer))
            warnings_add(&dataset->warnings, "unlisted", member->name,
                         "this test is not listed in %s", MANIFEST_NAME);
    }
}

bool manifests_add(struct dataset *dataset, struct error *error)
{
    struct checksum_list list = {.dataset = dataset};
    for (size_t i = 0; i < dataset->members.count && !error_is_set(error); i++) {
        list.manifest = dataset_member(dataset, i);
        if (list.manifest->purpose != PURPOSE_MANIFEST)
            continue;
        dataset_index(dataset);
        if (dataset_find(dataset, list.manifest->name) != list.manifest)
            continue;
        if (!list.marks)
            list.marks = xcalloc(dataset->source->scope.members, 1);
        read_manifest(&list, error);
    }
    if (list.marks)
        warn_of_unlisted(&list);
    free(list.marks);
    return !error_is_set(error) && dataset_is_whole(dataset, error);
}

/* A manifest that is being loaded, with its names as it spells them. */
struct loading {
    struct manifest *manifest;
    struct strings names;
    struct error *error;
};

static bool load_file(void *context, char *name, const struct digest *digest)
{
    struct loading *self = context;
    name_tidy(name);
    strings_add(&self->names, name);
    vector_add(&self->manifest->lines, &(struct manifest_line){.digest = *digest},
               sizeof(struct manifest_line));
    return true;
}

static bool load_comment(void *context, const char *comment)
{
    struct loading *self = context;
    strings_add(&self->manifest->comments, comment);
    return true;
}

static bool align_names(struct loading *self, const struct dataset *dataset)
{
    struct manifest_line *lines = self->manifest->lines.items;
    struct alignment alignment =
        alignment_find(dataset, self->names.items, self->names.count, true);
    for (size_t i = 0; i < self->names.count; i++) {
        char name[NAME_BYTES];
        if (!alignment_apply(&alignment, self->names.items[i], name))
            return error_set(self->error, "a name is too long: the limit is %d bytes", NAME_LIMIT);
        /* An editor may have left blanks at the end of the line. */
        for (size_t end = strlen(name);
             end > 0 && strchr(" \t", name[end - 1]) && !dataset_find(dataset, name);)
            name[--end] = '\0';
        lines[i].name = arena_copy(&self->manifest->names, name);
    }
    return true;
}

bool manifest_load(struct manifest *manifest, const struct dataset *dataset, const char *path,
                   struct error *error)
{
    int fd = open(path, FILE_OPEN);
    if (fd < 0)
        return error_errno(error, "cannot open");
    struct loading self = {.manifest = manifest, .error = error};
    struct line_reader reader = {.take_file = load_file,
                                 .take_comment = load_comment,
                                 .context = &self,
                                 .refuses_lone_cr = true};
    stream_each_line(
        stream_of_file((struct extent){.fd = fd, .owned = true, .length = STREAM_TO_END}),
        take_line, &reader, error);
    if (reader.fault)
        error_set(error, "line %" PRIu64 ": %s", reader.line, reader.fault);
    if (self.names.count == 0)
        error_set(error, "it lists no file");
    bool ok = !error_is_set(error) && align_names(&self, dataset);
    strings_free(&self.names);
    return ok;
}

void manifest_free(struct manifest *manifest)
{
    vector_free(&manifest->lines);
    strings_free(&manifest->comments);
    arena_free(&manifest->names);
    *manifest = (struct manifest){0};
}

/* Members of an archive are covered by its digest. */
static void hold_to_lines(struct checksum_list *list, const struct manifest *manifest)
{
    struct dataset *dataset = list->dataset;
    const struct manifest_line *lines = manifest->lines.items;
    for (size_t i = 0; i < manifest->lines.count; i++)
        add_checksum(list, lines[i].name, true, &lines[i].digest);
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset->by_name[i];
        if (manifests_would_list(dataset, member) && !is_listed(list, member))
            warnings_add(&dataset->warnings, "unlisted", member->name,
                         "this file is new: %s does not list it", list->manifest->name);
    }
}

bool manifests_would_list(const struct dataset *dataset, const struct member *member)
{
    return selection_takes(dataset->source->scope.selection, member->name) &&
           dataset_content(dataset, member) && dataset_find(dataset, member->name) == member;
}

bool manifests_hold(struct dataset *dataset, const char *path, struct error *error)
{
    struct member *stand_in = arena_take(&dataset->texts, sizeof *stand_in + strlen(path) + 2);
    struct manifest manifest = {0};
    struct checksum_list list = {
        .dataset = dataset, .manifest = stand_in, .marks = xcalloc(dataset->id_room, 1)};
    stpcpy(stand_in->name, path);
    dataset_index(dataset);
    if (manifest_load(&manifest, dataset, path, error))
        hold_to_lines(&list, &manifest);
    free(list.marks);
    manifest_free(&manifest);
    return error_is_set(error) ? error_locate(error, path) : dataset_is_whole(dataset, error);
}
