/* Reads XML in pieces with expat, within limits.  No entity may be declared, and no outside file is
 * ever opened, so memory does not grow with the document. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_FPS_XML_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_FPS_XML_H

#include "base/table.h"
#include "pipeline/read/stream/stream.h"

#include <expat.h>

enum { XML_DEPTH_LIMIT = 64 };

struct xml_handlers {
    void *context;
    /* `depth` is 1 for the root.  Each returns false, with the reader's error set, to stop. */
    bool (*open)(void *context, unsigned depth, const char *name, const char **attributes);
    bool (*text)(void *context, const char *bytes, size_t length);
    bool (*close)(void *context, unsigned depth);
};

struct xml_reader {
    XML_Parser parser;
    struct xml_handlers handlers;
    struct error error;
    struct table names;   /* the hashes of the element names seen, since expat keeps each name */
    uint64_t fed, parsed; /* bytes; `parsed` stays 0 until the root element */
    unsigned depth;
    bool has_root, ended;
};

/* Prepares a reader.  Free it with xml_free. */
void xml_start(struct xml_reader *reader, struct xml_handlers handlers);

/* Parses one more piece of the stream.  Sets `ended` after the last. */
bool xml_advance(struct xml_reader *reader, struct stream *stream, struct error *error);

/* Frees the reader's parser and table. */
void xml_free(struct xml_reader *reader);

/* For a tag's handler: gives the offsets at which the tag starts and ends.  The closing tag of <x/>
 * is empty, and lies at its end. */
void xml_locate_tag(const struct xml_reader *reader, uint64_t *start, uint64_t *end);

/* Returns the value of an attribute, or NULL if it is absent. */
const char *xml_attribute(const char **attributes, const char *name);

#endif
