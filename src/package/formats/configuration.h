/* Reads a configuration file as a tree of jansson values, whatever its syntax, within limits. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_CONFIGURATION_H
#define LUCKYPIPE_PACKAGE_FORMATS_CONFIGURATION_H

#include "base/buffer.h"
#include "base/words.h"
#include "pipeline/read/stream/sink.h"

#include <jansson.h>
#include <stdint.h>
#include <string.h>

/* Values that a file may hold, counting each alias as all that it stands for. */
enum { CONFIGURATION_VALUE_LIMIT = 200000, CONFIGURATION_DEPTH_LIMIT = 64 };

/* In a tree from XML, the key for an element's children of one name begins with this. */
#define CONFIGURATION_CHILD_KEY CONFIGURATION_NOTE "<"

struct syntax_error {
    uint64_t line; /* or 0 */
    char message[256];
    /* Lines, or 0, of what does not stop YAML from being read here.  The message is then the key.
     */
    uint64_t second_document, repeated_key;
};

/* These return NULL on error.  In YAML every scalar but null is a string, and an empty file is an
 * empty mapping. */
json_t *configuration_from_yaml(const struct buffer *text, struct syntax_error *error);
json_t *configuration_from_json(const struct buffer *text, struct syntax_error *error);

/* In xml_tree.c.  An element is a mapping of its attributes, with notes for its line, its text and
 * its children.  The tree is one whose only child is the root. */
json_t *configuration_from_xml(const struct buffer *text, struct syntax_error *error);

/* These take an element that may be NULL.  A path is names with slashes between them, and leads
 * through the first child of each name.  They give NULL if there is no such element, or it has no
 * text. */
const json_t *element_list(const json_t *element, const char *path);
const json_t *element_find(const json_t *element, const char *path);
const char *element_text(const json_t *element, const char *path);


/* A YAML mapping has notes under keys that start with \1: its line, and which of its numbers and
 * truth values were in quotes. */
#define CONFIGURATION_NOTE "\1"
#define CONFIGURATION_LINE_KEY "\1line"
/* Holds the text of an XML element. */
#define CONFIGURATION_TEXT_KEY "\1text"

/* Holds what no reader looks at: lines of INI or TOML that were not understood or were overridden,
 * and text that comes before an XML element. */
#define CONFIGURATION_OTHER_KEY "\1other"

/* Gives a key as the file has it, "" for a note that holds part of the file and has no name there,
 * and NULL for any other note. */
const char *configuration_key_name(const char *key);

/* Whether two values, either of which may be NULL, are equal but for the notes of their lines. */
bool configuration_values_equal(const json_t *a, const json_t *b);

bool configuration_is_quoted(const json_t *mapping, const char *key);

/* Returns false if a value is no finite number, or has more than one in it. */
bool configuration_real(const json_t *value, double *real);

/* 0 if it is not known. */
uint64_t configuration_line(const json_t *mapping);

/* These take a mapping that may be NULL or something else, and give NULL, 0 or false for a key that
 * is absent or of another type.  A number may be a string that starts with one. */
const json_t *configuration_get(const json_t *mapping, const char *key);
const char *configuration_text(const json_t *mapping, const char *key);
double configuration_number(const json_t *mapping, const char *key);
bool configuration_flag(const json_t *mapping, const char *key);

/* Sets a key to a digest in hex.  Returns false when memory runs out. */
void configuration_set_hex(json_t *mapping, const char *key, const uint8_t *bytes, size_t count);

bool configuration_write_json(const json_t *value, size_t indent, struct sink out,
                              struct error *error);

/* The lines "KEY = VALUE", without the values' quotes: in INI those before any section, and in TOML
 * also those of its tables and lists of tables.  Debian has no library for TOML in C. */
json_t *configuration_from_ini(const struct buffer *text, struct syntax_error *error);
json_t *configuration_from_toml(const struct buffer *text, struct syntax_error *error);

/* If a key of an element holds its children of one name, gives that name; otherwise NULL. */
static inline const char *element_name_of_key(const char *key)
{
    size_t length = strlen(CONFIGURATION_CHILD_KEY);
    return strncmp(key, CONFIGURATION_CHILD_KEY, length) == 0 ? key + length : NULL;
}

#endif
