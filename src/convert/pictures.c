/* Finds the pictures that a statement shows. */
#include "convert/target/pictures.h"
#include "base/array.h"
#include "base/path.h"
#include "convert/conversion.h"

enum { PICTURE_LIMIT = 200, PICTURE_MIB = 8 };

static bool is_picture(const struct dataset *dataset, const struct member *member)
{
    return picture_type(member->name) && member->purpose != PURPOSE_LEFT_OUT &&
           !member->is_unsafe && !dataset_uses(dataset, member) && dataset_content(dataset, member);
}

void pictures_want(struct conversion *self, const struct package *package)
{
    const struct dataset *dataset = self->job->dataset;
    struct span span = package_members(dataset, package);
    for (size_t i = span.first; i < span.end; i++)
        if (is_picture(dataset, dataset->by_name[i]))
            fetch_want(&self->job->fetcher, dataset->by_name[i]);
}

/* Beside the statement, or where Hydro keeps them.  TeX lets the suffix be left out. */
static const struct member *find_picture(const struct conversion *self,
                                         const struct package *package,
                                         const struct member *statement, const char *name,
                                         size_t length)
{
    static const char *const suffixes[] = {"", ".png", ".jpg", ".jpeg", ".pdf", ".eps", NULL};
    const struct dataset *dataset = self->job->dataset;
    bool is_hydros = strncmp(name, "file://", strlen("file://")) == 0;
    size_t skipped = is_hydros ? strlen("file://") : 0;
    for (const char *const *suffix = suffixes; *suffix; suffix++) {
        char folder[NAME_BYTES], own[NAME_BYTES], full[NAME_BYTES];
        snprintf(own, sizeof own, "%s%.*s%s", is_hydros ? "additional_file/" : "",
                 (int)size_min(length - skipped, strcspn(name + skipped, "?")), name + skipped,
                 *suffix);
        const struct member *member = name_join(name_folder(statement->name, folder), own, full)
                                          ? dataset_find(dataset, full)
                                          : NULL;
        if (member && is_picture(dataset, member) && dataset_owner(dataset, member) == package)
            return member;
    }
    return NULL;
}

void pictures_collect(struct conversion *self, const struct draft *draft,
                      const struct member *statement, const char *text, struct vector *pictures)
{
    const char *name;
    for (size_t length; (length = picture_find_reference(text, &name)) > 0; text = name + length) {
        bool is_elsewhere = strncmp(name, "http", 4) == 0 || strncmp(name, "data:", 5) == 0 ||
                            strncmp(name, "//", 2) == 0;
        if (is_elsewhere || picture_named(pictures, name, length))
            continue;
        const struct member *member = find_picture(self, draft->package, statement, name, length);
        if (!member || pictures->count == PICTURE_LIMIT ||
            fetch_blob(&self->job->fetcher, member).length > (uint64_t)PICTURE_MIB << 20) {
            export_drop(&self->exporter, statement->name, "no-picture",
                        "the picture %.*s, which is %s", (int)length, name,
                        member ? "past the limit of 200, of 8 MiB each" : "not in the package");
            continue;
        }
        self->is_carried[member->id] = true;
        vector_add(pictures,
                   &(struct draft_file){.name = path_base(member->name),
                                        .text = fetch_blob(&self->job->fetcher, member)},
                   sizeof(struct draft_file));
    }
}

/* A picture that is shown again and again would be repeated, so a page may grow only so far. */
enum { PAGE_BYTES = 16 << 20 };

const char *pictures_put_inside(struct conversion *self, struct draft *draft,
                                const struct member *statement, const char *text)
{
    struct vector pictures = {0};
    struct printing printing;
    const char *name;
    printing_open(&printing);
    pictures_collect(self, draft, statement, text, &pictures);
    for (size_t length; (length = picture_find_reference(text, &name)) > 0; text = name + length) {
        const struct draft_file *picture =
            ftello(printing.out) < PAGE_BYTES ? picture_named(&pictures, name, length) : NULL;
        fwrite(text, 1, (size_t)(name - text) + (picture ? 0 : length), printing.out);
        if (picture)
            picture_print_inside(&self->exporter, printing.out, picture);
    }
    fputs(text, printing.out);
    vector_free(&pictures);
    return export_keep(&self->exporter, draft, &printing);
}

/* Returns the bytes, in base64, of the item's picture with this address; or NULL. */
static const char *find_in_fps(const json_t *list, const char *name, size_t length)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *text = json_string_value(json_array_get(list, i));
        text = text ? text + strspn(text, " \t\r\n") : "";
        if (strncmp(text, name, length) == 0 && text[length] == '\n')
            return text + length;
    }
    return NULL;
}

const char *pictures_put_fps(struct exporter *exporter, struct draft *draft, const json_t *list,
                             const char *text)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    struct printing printing;
    const char *name;
    if (!list || !text)
        return text;
    printing_open(&printing);
    for (size_t length; (length = picture_find_reference(text, &name)) > 0; text = name + length) {
        const char *bytes =
            ftello(printing.out) < PAGE_BYTES ? find_in_fps(list, name, length) : NULL;
        char file[16];
        snprintf(file, sizeof file, "%.*s", (int)size_min(length, 8),
                 name + length - size_min(length, 8));
        fwrite(text, 1, (size_t)(name - text) + (bytes ? 0 : length), printing.out);
        if (bytes)
            fprintf(printing.out, "data:%s;base64,",
                    picture_type(file) ? picture_type(file) : "image/png");
        else
            export_drop(exporter, NULL, "no-picture",
                        "the picture %.*s, which is not in the item, or is past its first 2 MiB",
                        (int)length, name);
        for (; bytes && *bytes; bytes++)
            if (strchr(digits, *bytes))
                fputc(*bytes, printing.out);
    }
    fputs(text, printing.out);
    return export_keep(exporter, draft, &printing);
}
