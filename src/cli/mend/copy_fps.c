/* An FPS file is copied byte for byte, but for the content of the elements that change. */
#include "base/path.h"
#include "base/utf8.h"
#include "cli/mend/changes.h"
#include "cli/mend/copy.h"
#include "pipeline/read/container/fps/fps.h"
#include "pipeline/read/container/scan.h"
#include "pipeline/read/stream/cdata.h"
#include "pipeline/read/stream/sink.h"

/* A change replaces the bytes from `from` up to `to`. */
struct splice {
    uint64_t from, to;
    size_t order;
    const struct change *change;
    enum { IN_ELEMENT, IN_EMPTY_TAG, AS_NEW_ELEMENT } form;
    bool is_named;
};

static bool is_sample(const struct container *container, const char *name)
{
    return strstr(name + (container->outer ? strlen(container->outer->name) : 0), "/sample/") !=
           NULL;
}

static struct splice splice_member(const struct change *change, const struct fps_place *place)
{
    if (place->content == place->end)
        return (struct splice){.from = place->end - strlen("/>"),
                               .to = place->end,
                               .change = change,
                               .form = IN_EMPTY_TAG};
    return (struct splice){.from = place->content, .to = place->content_end, .change = change};
}

/* An answer without a name belongs to the input with its number, so a new one follows its input and
 * the answers of all earlier ones. */
static struct splice splice_new(const struct container *container, const struct fps_place *places,
                                const struct change *change)
{
    const struct fps_place *input = &places[change->input->position];
    uint64_t at = input->end;
    size_t folder = (size_t)(path_base(change->name) - change->name);
    for (size_t i = change->input->position + 1;
         !input->is_named && i < catalog_count(&container->catalog); i++) {
        const char *name = catalog_member(&container->catalog, i)->name;
        if (strcmp(path_base(name), FPS_ITEM_NAME) == 0)
            break;
        if (path_has_suffix(name, ".out") && !places[i].is_named &&
            (size_t)(path_base(name) - name) == folder)
            at = places[i].end;
    }
    return (struct splice){.from = at,
                           .to = at,
                           .change = change,
                           .form = AS_NEW_ELEMENT,
                           .is_named = input->is_named};
}

static int by_place(const void *left, const void *right)
{
    const struct splice *a = left, *b = right;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void add_splice(struct vector *splices, struct splice splice)
{
    splice.order = splices->count;
    vector_add(splices, &splice, sizeof splice);
}

static bool find_splices(struct mending *mending, struct container *container,
                         struct vector *splices)
{
    struct error *error = mending->job->error;
    struct vector found = {0};
    bool ok = fps_find_places(container, &found, error);
    const struct fps_place *places = found.items;
    for (size_t i = 0; ok && i < found.count; i++) {
        const struct change *change = changes_of(mending, catalog_member(&container->catalog, i));
        if (change)
            add_splice(splices, splice_member(change, &places[i]));
    }
    struct span span = changes_new_in(mending, container);
    for (size_t i = span.first; ok && i < span.end; i++)
        add_splice(splices, splice_new(container, places, change_at(&mending->new_files, i)));
    vector_free(&found);
    vector_sort(splices, sizeof(struct splice), by_place);
    return ok;
}

/* In ASCII alone, as the file may be in another encoding than the name. */
static bool put_name(struct sink out, const char *name, struct error *error)
{
    bool ok = sink_put(out, " name=\"", error);
    for (uint32_t code; ok && *name;) {
        char text[16];
        name += utf8_decode(name, &code);
        bool is_plain = code >= ' ' && code <= '~';
        snprintf(text, sizeof text, is_plain ? "%c" : "&#%d;", (int)code);
        ok = is_plain ? sink_put_escaped(out, ESCAPE_XML, text, error) : sink_put(out, text, error);
    }
    return ok && sink_put(out, "\"", error);
}

static bool write_splice(struct mending *mending, const struct splice *splice, struct sink out)
{
    struct error *error = mending->job->error;
    const struct change *change = splice->change;
    char element[32], stem[NAME_BYTES];
    snprintf(element, sizeof element, "%s_%s",
             is_sample(change->container, change->name) ? "sample" : "test",
             change->kind == CHANGE_INPUT ? "input" : "output");
    bool ok = true;
    if (splice->form == AS_NEW_ELEMENT)
        ok = sink_put(out, "\n<", error) && sink_put(out, element, error);
    if (ok && splice->is_named) {
        const char *file = path_base(change->name);
        snprintf(stem, sizeof stem, "%.*s", (int)(strlen(file) - strlen(".out")), file);
        ok = put_name(out, stem, error);
    }
    if (ok && splice->form != IN_ELEMENT)
        ok = sink_put(out, ">", error);
    ok = ok && cdata_pour(blob_open(change->text), out, error);
    if (ok && splice->form != IN_ELEMENT)
        ok = sink_put(out, "</", error) && sink_put(out, element, error) &&
             sink_put(out, ">", error);
    return ok;
}

/* With a sink that has no function, the bytes are skipped. */
static bool pass_on(struct stream *xml, uint64_t length, struct sink out, struct error *error)
{
    char bytes[64 << 10];
    while (length > 0) {
        ssize_t got =
            stream_read(xml, bytes, length < sizeof bytes ? (size_t)length : sizeof bytes, error);
        if (got <= 0)
            return error_set(error, SOURCE_CHANGED);
        if (out.write && !sink_write(out, bytes, (size_t)got, error))
            return false;
        length -= (uint64_t)got;
    }
    return true;
}

static bool copy_spliced(struct mending *mending, struct container *container,
                         const struct vector *splices, struct sink out)
{
    struct error *error = mending->job->error;
    struct stream *xml = container_take_stream(container, error);
    bool ok = xml && stream_peek(xml, error);
    if (ok && splices->count > 0 && memchr(xml->head, '\0', xml->head_length))
        ok = error_set(error, "an FPS file in UTF-16 cannot be mended; convert it to UTF-8 first");
    uint64_t at = 0;
    for (size_t i = 0; ok && i < splices->count; i++) {
        const struct splice *splice = (const struct splice *)splices->items + i;
        ok = pass_on(xml, splice->from - at, out, error) &&
             pass_on(xml, splice->to - splice->from, (struct sink){0}, error) &&
             write_splice(mending, splice, out);
        at = splice->to;
    }
    ok = ok && stream_pour_rest(xml, out, error);
    stream_close(xml);
    return ok;
}

bool copy_fps(struct mending *mending, struct container *container, struct item item,
              struct writer *writer)
{
    struct error *error = mending->job->error;
    struct vector splices = {0};
    item.size = 0;
    bool ok = find_splices(mending, container, &splices) &&
              copy_spliced(mending, container, &splices, sink_of_count(&item.size)) &&
              writer_begin(writer, &item, error) &&
              copy_spliced(mending, container, &splices, writer_sink(writer)) &&
              writer_end(writer, error);
    vector_free(&splices);
    return ok;
}
