#include "pipeline/read/container/fps/xml.h"

#include <stdio.h>
#include <string.h>

enum {
    PIECE_BYTES = 64 << 10,
    /* expat holds a tag, a comment or the whole DOCTYPE in memory. */
    MARKUP_LIMIT = 1 << 20,

    NAMES_LIMIT = 4096,
    NAME_LENGTH_LIMIT = 256,
};

static void stop(struct xml_reader *reader)
{
    XML_StopParser(reader->parser, XML_FALSE);
}

static bool refuse(struct xml_reader *reader, const char *what)
{
    char how[256];
    snprintf(how, sizeof how, "line %lu: %s",
             (unsigned long)XML_GetCurrentLineNumber(reader->parser), what);
    return error_damaged(&reader->error, "XML", how);
}

static bool note_name(struct xml_reader *reader, const char *name)
{
    size_t length = strlen(name);
    uint32_t hash = table_hash(name, length);
    struct table_search search = table_search(&reader->names, hash);
    if (table_next(&search) != TABLE_ABSENT)
        return true;
    if (length > NAME_LENGTH_LIMIT || reader->names.count == NAMES_LIMIT)
        return refuse(reader, "past the limit of 4096 different names, of 256 bytes each");
    table_add(&reader->names, hash, 0);
    return true;
}

static void on_open(void *context, const XML_Char *name, const XML_Char **attributes)
{
    struct xml_reader *reader = context;
    reader->has_root = true;
    bool ok = !error_is_set(&reader->error) && note_name(reader, name);
    for (size_t i = 0; ok && attributes[i]; i += 2)
        ok = note_name(reader, attributes[i]);
    if (++reader->depth > XML_DEPTH_LIMIT)
        ok = refuse(reader, "elements are nested past the limit of 64");
    if (!ok || !reader->handlers.open(reader->handlers.context, reader->depth, name, attributes))
        stop(reader);
}

static void on_text(void *context, const XML_Char *bytes, int length)
{
    struct xml_reader *reader = context;
    if (!error_is_set(&reader->error) &&
        !reader->handlers.text(reader->handlers.context, bytes, (size_t)length))
        stop(reader);
}

static void on_close(void *context, const XML_Char *name)
{
    (void)name;
    struct xml_reader *reader = context;
    if (!error_is_set(&reader->error) &&
        !reader->handlers.close(reader->handlers.context, reader->depth--))
        stop(reader);
}

static void on_undefined_entity(void *context, const XML_Char *name, int is_parameter)
{
    (void)name, (void)is_parameter;
    refuse(context, "an entity that XML does not define");
    stop(context);
}

static void on_entity(void *context, const XML_Char *name, int is_parameter, const XML_Char *value,
                      int length, const XML_Char *base, const XML_Char *system,
                      const XML_Char *public, const XML_Char *notation)
{
    (void)name, (void)is_parameter, (void)value, (void)length;
    (void)base, (void)system, (void)public, (void)notation;
    refuse(context, "it declares an entity, which is not allowed");
    stop(context);
}

void xml_start(struct xml_reader *reader, struct xml_handlers handlers)
{
    *reader = (struct xml_reader){.parser = XML_ParserCreate(NULL), .handlers = handlers};
    if (!reader->parser)
        memory_exhausted();
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_open, on_close);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    XML_SetEntityDeclHandler(reader->parser, on_entity);
    XML_SetSkippedEntityHandler(reader->parser, on_undefined_entity);
}

static void explain(struct xml_reader *reader)
{
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    if (code == XML_ERROR_NO_MEMORY)
        error_memory(&reader->error);
    else if (code == XML_ERROR_UNKNOWN_ENCODING)
        error_unsupported(&reader->error,
                          "the XML file's encoding; convert it to UTF-8 with iconv");
    else
        refuse(reader, XML_ErrorString(code));
}

bool xml_advance(struct xml_reader *reader, struct stream *stream, struct error *error)
{
    char *piece = XML_GetBuffer(reader->parser, PIECE_BYTES);
    if (!piece)
        return error_memory(error);
    ssize_t got = stream_read(stream, piece, PIECE_BYTES, error);
    if (got < 0)
        return false;
    reader->fed += (uint64_t)got;
    reader->ended = got == 0;
    if (XML_ParseBuffer(reader->parser, (int)got, reader->ended) != XML_STATUS_OK) {
        explain(reader);
        return error_copy(error, &reader->error);
    }
    /* expat may put off an unfinished token until its buffer has doubled, and has no index then. */
    XML_Index index = XML_GetCurrentByteIndex(reader->parser);
    if (index >= 0 && reader->has_root)
        reader->parsed = (uint64_t)index;
    if (reader->fed - reader->parsed <= MARKUP_LIMIT)
        return true;
    refuse(reader, "a tag, a comment or the DOCTYPE is longer than the limit of 1 MiB");
    return error_copy(error, &reader->error);
}

void xml_free(struct xml_reader *reader)
{
    XML_ParserFree(reader->parser);
    table_free(&reader->names);
}

void xml_locate_tag(const struct xml_reader *reader, uint64_t *start, uint64_t *end)
{
    *start = (uint64_t)XML_GetCurrentByteIndex(reader->parser);
    *end = *start + (uint64_t)XML_GetCurrentByteCount(reader->parser);
}

const char *xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return NULL;
}
