#include "package/manifests.h"

#include "base/file.h"
#include "base/utf8.h"
#include "dataset/alignment.h"
#include "stream/sink.h"
#include "stream/sniff.h"
#include "text/sums.h"

#include <inttypes.h>
#include <stdlib.h>

enum { IS_LISTED = 1, IS_COVERED = 2 }; /* the latter by a manifest in a folder above it */

struct checklist {
    struct dataset *dataset;
    uint8_t *marks; /* by member id */
    const struct member *manifest;
    uint64_t line;

    /* Of one from outside the source. */
    struct error *refusal; /* a bad line is no fault of the source's */
    struct strings names;
    struct vector digests;
};

static void complain(struct checklist *list, const char *what)
{
    if (list->refusal) {
        error_set(list->refusal, "line %" PRIu64 ": %s", list->line, what);
        return;
    }
    dataset_add_defect(list->dataset,
                       (struct defect){.kind = FAULT_CHECKSUM,
                                       .package = NO_PACKAGE,
                                       .file = list->manifest->name,
                                       .line = list->line},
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

static void take_file(struct checklist *list, const char *listed, const struct digest *digest)
{
    struct dataset *dataset = list->dataset;
    char name[NAME_BYTES];
    bool is_inside = list->refusal ? stpcpy(name, listed) != NULL
                                   : manifests_resolve(dataset, list->manifest, listed, name);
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
                                           .file = is_inside ? name : listed,
                                           .remedy = is_inside ? name : NULL},
                           "this file is %s, though %s lists it",
                           is_inside ? "missing" : "outside the source", list->manifest->name);
    }
}

/* Returns false if the rest of the file is not worth reading. */
static bool take_line(void *context, char *line, size_t length, bool has_end)
{
    (void)has_end;
    struct checklist *list = context;
    if (++list->line == 1 && strncmp(line, UTF8_BOM, UTF8_BOM_BYTES) == 0) {
        line += UTF8_BOM_BYTES;
        length -= UTF8_BOM_BYTES;
    }
    if (strlen(line) != length) {
        complain(list, "this is no line of sha256sum" UTF16_ADVICE);
        return false;
    }
    if (length > 0 && line[length - 1] == '\r')
        line[--length] = '\0';
    line += strspn(line, " \t");
    if (!*line || *line == '#')
        return true;
    bool has_lone_cr = strchr(line, '\r') != NULL;
    enum disguise disguise = disguise_of(line, strlen(line));
    struct digest digest;
    char *name = sums_parse_line(line, &digest);
    if (list->refusal && has_lone_cr) {
        complain(list, "its lines end in CR alone; save it with LF");
        return false;
    }
    if (name && list->refusal) {
        name_tidy(name);
        return (strings_add(&list->names, name) &&
                vector_add(&list->digests, &digest, sizeof digest)) ||
               error_memory(list->refusal);
    }
    if (name)
        take_file(list, name, &digest);
    else
        complain(list, disguise == DISGUISE_LFS || disguise == DISGUISE_HTML
                           ? disguise_text(disguise)
                           : "this is no line of sha256sum");
    return name != NULL;
}

static bool read_manifest(struct checklist *list, struct error *error)
{
    struct dataset *dataset = list->dataset;
    const struct member *manifest = list->manifest;
    const struct spooled *kept = dataset_text(dataset, manifest);
    list->line = 0;
    if (!kept || kept->length > MANIFEST_LIMIT) {
        complain(list,
                 kept ? "it is too long: the limit is 1 GiB" : "it is not a file that can be read");
        return true;
    }
    char folder[NAME_BYTES];
    struct span span = dataset_below(dataset, name_folder(manifest->name, folder));
    for (size_t i = span.first; i < span.end; i++)
        list->marks[dataset->by_name[i]->id] |= IS_COVERED;
    return stream_each_line(spool_open(&dataset->source->texts.spool, *kept, error), take_line,
                            list, error);
}

/* The digest of an archive covers all that is in it. */
static bool is_listed(const struct checklist *list, const struct member *member)
{
    while (member && !(list->marks[member->id] & IS_LISTED))
        member = member->container->outer;
    return member != NULL;
}

/* solve lists only answers, so either file will do. */
static void warn_of_unlisted(const struct checklist *list)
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
    struct checklist list = {.dataset = dataset};
    for (size_t i = 0; i < dataset->members.count && !error_is_set(error); i++) {
        list.manifest = dataset_member(dataset, i);
        if (list.manifest->purpose != PURPOSE_MANIFEST || !dataset_index(dataset, error) ||
            dataset_find(dataset, list.manifest->name) != list.manifest)
            continue;
        if (!list.marks)
            list.marks = calloc(dataset->source->scope.members, 1);
        if (!list.marks)
            return error_memory(error);
        read_manifest(&list, error);
    }
    if (list.marks)
        warn_of_unlisted(&list);
    free(list.marks);
    return !error_is_set(error) && dataset_is_whole(dataset, error);
}

static bool read_outside(struct checklist *list, const char *path)
{
    struct error *error = list->refusal;
    int fd = open(path, FILE_OPEN);
    if (fd < 0)
        return error_errno(error, "cannot open");
    stream_each_line(
        stream_of_file((struct extent){.fd = fd, .owned = true, .length = STREAM_TO_END}, error),
        take_line, list, error);
    return !error_is_set(error) && (list->names.count > 0 || error_set(error, "it lists no file"));
}

/* Members of an archive are covered by its digest. */
static void hold_to_names(struct checklist *list)
{
    struct dataset *dataset = list->dataset;
    struct alignment alignment =
        alignment_find(dataset, list->names.items, list->names.count, true);
    for (size_t i = 0; i < list->names.count; i++) {
        char name[NAME_BYTES];
        bool fits = alignment_apply(&alignment, list->names.items[i], name);
        /* An editor may have left blanks at the end of the line. */
        for (size_t end = strlen(name);
             end > 0 && strchr(" \t", name[end - 1]) && !dataset_find(dataset, name);)
            name[--end] = '\0';
        if (fits)
            take_file(list, name, (const struct digest *)list->digests.items + i);
        else
            error_set(list->refusal, "a name is too long: the limit is %d bytes", NAME_LIMIT);
    }
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset->by_name[i];
        if (manifests_would_list(dataset, member) && !is_listed(list, member))
            warnings_add(&dataset->warnings, "unlisted", member->name,
                         "this file is new: %s does not list it", list->manifest->name);
    }
}

bool manifests_would_list(const struct dataset *dataset, const struct member *member)
{
    return member->purpose != PURPOSE_LEFT_OUT && dataset_content(dataset, member) &&
           dataset_find(dataset, member->name) == member;
}

bool manifests_hold(struct dataset *dataset, const char *path, struct error *error)
{
    struct member *stand_in = arena_take(&dataset->texts, sizeof *stand_in + strlen(path) + 2);
    struct checklist list = {.dataset = dataset,
                             .manifest = stand_in,
                             .refusal = error,
                             .marks = calloc(dataset->id_room, 1)};
    if (!stand_in || !list.marks)
        error_memory(error);
    else
        stpcpy(stand_in->name, path);
    if (stand_in && list.marks && dataset_index(dataset, error) && read_outside(&list, path))
        hold_to_names(&list);
    free(list.marks);
    strings_free(&list.names);
    vector_free(&list.digests);
    return error_is_set(error) ? error_locate(error, path) : dataset_is_whole(dataset, error);
}
