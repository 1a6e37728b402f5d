#include "run/build/sources.h"

#include "base/path.h"
#include "run/build/java.h"
#include "run/sandbox/file_bundle.h"

#include <string.h>
#include <strings.h>

/* A longer source is not searched for its classes. */
enum { SEARCHED_BYTES = 4 << 20 };

enum { SOURCE_FILE_LIMIT = 4000 };

void sources_add(struct sources *sources, struct source_file file)
{
    struct source_file *same = sources_find(sources, file.name);
    if (same) {
        same->blob = file.blob;
        same->is_extra &= file.is_extra;
        same->may_be_draft &= file.may_be_draft;
    } else if (sources->files.count < SOURCE_FILE_LIMIT) {
        file.name = arena_copy(&sources->names, file.name);
        vector_add(&sources->files, &file, sizeof file);
    }
}

struct source_file *sources_find(const struct sources *sources, const char *name)
{
    for (size_t i = 0; i < sources->files.count; i++)
        if (strcmp(source_at(sources, i)->name, name) == 0)
            return source_at(sources, i);
    return NULL;
}

static bool is_compiled(const struct sources *sources, const struct source_file *file)
{
    return !file->is_extra && language_takes(sources->language, file->name);
}

static size_t stem_length(const char *file)
{
    const char *dot = strrchr(file, '.');
    return dot ? (size_t)(dot - file) : strlen(file);
}

/* Returns how likely a source is to be where the program starts. */
static unsigned claim_of(const struct sources *sources, const char *name,
                         const struct java_names *java)
{
    const char *file = path_base(name);
    size_t length = stem_length(file);
    bool is_main = length == 4 && strncasecmp(file, "main", length) == 0;
    return 1 + 16U * (sources->entry && strcmp(sources->entry, name) == 0) +
           8U * (*java->main_class != '\0') + 4U * (strcmp(name, "__main__.py") == 0) +
           2U * is_main + (file == name);
}

/* Learning platforms rename files, and Java wants each named after its public class. */
static bool name_for_java(const struct sources *sources, const struct source_file *file,
                          struct java_names *java, char name[NAME_BYTES], struct error *error)
{
    struct buffer text = {0};
    if (file->blob.length <= SEARCHED_BYTES && blob_load(file->blob, &text, error))
        java_find_names(text.bytes, java);
    buffer_free(&text);
    char own[NAME_BYTES + NAME_MAX];
    sprintf(own + strlen(name_folder(file->name, own)), "%s.java", java->public_class);
    if (*java->public_class && strlen(own) <= NAME_LIMIT && !sources_find(sources, own))
        stpcpy(name, own);
    return !error_is_set(error);
}

static void set_entry(const struct sources *sources, const char *name,
                      const struct java_names *java, struct entry_point *entry)
{
    const char *file = path_base(name);
    stpcpy(entry->file, name);
    if (sources->entry && !sources_find(sources, sources->entry))
        snprintf(entry->class, sizeof entry->class, "%s", sources->entry);
    else if (*java->main_class)
        stpcpy(entry->class, java->main_class);
    else
        snprintf(entry->class, sizeof entry->class, "%.*s", (int)stem_length(file), file);
}

bool sources_pack(const struct sources *sources, struct sink file_bundle, struct strings *compiled,
                  struct entry_point *entry, struct error *error)
{
    unsigned best = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < sources->files.count; i++) {
        const struct source_file *file = source_at(sources, i);
        struct java_names java = {0};
        char name[NAME_BYTES];
        stpcpy(name, file->name);
        if (is_compiled(sources, file)) {
            ok = (!path_has_suffix(name, ".java") ||
                  name_for_java(sources, file, &java, name, error));
            if (ok)
                strings_add(compiled, name);
            if (claim_of(sources, file->name, &java) > best) {
                best = claim_of(sources, file->name, &java);
                set_entry(sources, name, &java, entry);
            }
        }
        ok = ok && file_bundle_add(file_bundle, name, file->blob, error);
    }
    entry->is_lone = true;
    for (size_t i = 0; i < sources->files.count; i++)
        entry->is_lone &= !language_takes(sources->language, source_at(sources, i)->name) ||
                          (compiled->count == 1 && !source_at(sources, i)->is_extra);
    return ok;
}

bool sources_digest(const struct sources *sources, struct digest *digest, struct error *error)
{
    const double numbers[] = {(double)sources->files.count, (double)sources->flags.count,
                              sources->compile_seconds,     sources->compile_mib,
                              sources->may_be_old,          sources->needs_own_files};
    struct sha256 hash;
    sha256_start(&hash);
    sha256_add(&hash, numbers, sizeof numbers);
    sha256_add_text(&hash, sources->language->id);
    sha256_add_text(&hash, sources->entry ? sources->entry : "");
    for (size_t i = 0; i < sources->flags.count; i++)
        sha256_add_text(&hash, sources->flags.items[i]);
    bool ok = true;
    for (size_t i = 0; ok && i < sources->files.count; i++) {
        const struct source_file *file = source_at(sources, i);
        sha256_add_text(&hash, file->name);
        sha256_add(&hash, (const uint64_t[]){file->blob.length, file->is_extra},
                   2 * sizeof(uint64_t));
        ok = blob_hash(file->blob, &hash, error);
    }
    *digest = sha256_finish(&hash);
    return ok;
}

void sources_free(struct sources *sources)
{
    vector_free(&sources->files);
    strings_free(&sources->flags);
    arena_free(&sources->names);
    *sources = (struct sources){0};
}
