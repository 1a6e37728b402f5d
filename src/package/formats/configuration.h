/* Parses a configuration file into a tree of jansson values, whatever its syntax, within limits. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_CONFIGURATION_H
#define LUCKYPIPE_PACKAGE_FORMATS_CONFIGURATION_H

#include "base/buffer.h"
#include "base/words.h"
#include "pipeline/read/stream/sink.h"

#include <jansson.h>
#include <stdint.h>
#include <string.h>

/* How many values a file may hold, counting each alias as all that it stands for. */
enum { CONFIGURATION_VALUE_LIMIT = 200000, CONFIGURATION_DEPTH_LIMIT = 64 };

/* In a tree from XML, the key for an element's children of one name begins with this. */
#define CONFIGURATION_CHILD_KEY CONFIGURATION_NOTE "<"

struct syntax_error {
    uint64_t line; /* or 0 */
    char message[256];
    /* Lines, or 0, of two things that do not stop YAML from being read here.  For a repeated key,
     * the message holds the key. */
    uint64_t second_document, repeated_key;
};

/* Parses YAML, or returns NULL and fills in *error.  Every scalar but null becomes a string, and an
 * empty file becomes an empty mapping. */
json_t *configuration_from_yaml(const struct buffer *text, struct syntax_error *error);

/* Parses JSON, or returns NULL and fills in *error. */
json_t *configuration_from_json(const struct buffer *text, struct syntax_error *error);

/* Parses XML, or returns NULL and fills in *error.  An element becomes a mapping of its attributes,
 * with notes for its line, its text and its children.  The result is an element whose only child is
 * the root. */
json_t *configuration_from_xml(const struct buffer *text, struct syntax_error *error);

/* Returns the list of all elements at a path below `element`, or NULL.  A path is names with
 * slashes between them, and leads through the first child of each name.  `element` may be NULL. */
const json_t *element_list(const json_t *element, const char *path);

/* Like element_list, but returns the first element. */
const json_t *element_find(const json_t *element, const char *path);

/* Returns the text of the element that element_find gives, or NULL if it has none. */
const char *element_text(const json_t *element, const char *path);

/* A YAML mapping has notes under keys that start with \1: its line, and which of its numbers and
 * booleans were in quotes. */
#define CONFIGURATION_NOTE "\1"
#define CONFIGURATION_LINE_KEY "\1line"
/* Holds the text of an XML element. */
#define CONFIGURATION_TEXT_KEY "\1text"

/* Holds what no reader looks at: lines of INI or TOML that were not understood or were overridden,
 * and text that comes before an XML element. */
#define CONFIGURATION_OTHER_KEY "\1other"

/* Returns a key as the file spells it.  For a note, returns "" if it holds part of the file that
 * has no name there, and otherwise NULL. */
const char *configuration_key_name(const char *key);

/* Whether two values, either of which may be NULL, are equal apart from their line numbers. */
bool configuration_values_equal(const json_t *a, const json_t *b);

/* Whether the YAML value under a key was written in quotes. */
bool configuration_is_quoted(const json_t *mapping, const char *key);

/* Sets *real to a value's number.  Returns false unless the value is exactly one finite number. */
bool configuration_real(const json_t *value, double *real);

/* Returns the line at which a mapping starts, or 0 if that is not known. */
uint64_t configuration_line(const json_t *mapping);

/* Returns the value under a key, or NULL if it is absent.  Here and in the next three, `mapping`
 * may be NULL or of any type. */
const json_t *configuration_get(const json_t *mapping, const char *key);

/* Returns the string under a key, or NULL if there is none. */
const char *configuration_text(const json_t *mapping, const char *key);

/* Returns the number under a key, or the number that its string starts with, or 0. */
double configuration_number(const json_t *mapping, const char *key);

/* Returns the boolean under a key, or false if there is none. */
bool configuration_flag(const json_t *mapping, const char *key);

/* Sets a key to a digest in hex. */
void configuration_set_hex(json_t *mapping, const char *key, const uint8_t *bytes, size_t count);

/* Writes a value as JSON, with the given indentation. */
bool configuration_write_json(const json_t *value, size_t indent, struct sink out,
                              struct error *error);

/* Parses the "KEY = VALUE" lines of an INI file that come before any section.  Drops the values'
 * quotes. */
json_t *configuration_from_ini(const struct buffer *text, struct syntax_error *error);

/* Parses the "KEY = VALUE" lines of a TOML file, with its tables and lists of tables.  Debian has
 * no TOML library for C. */
json_t *configuration_from_toml(const struct buffer *text, struct syntax_error *error);

/* If a key of an element holds its children of one name, returns that name; otherwise NULL. */
static inline const char *element_name_of_key(const char *key)
{
    size_t length = strlen(CONFIGURATION_CHILD_KEY);
    return strncmp(key, CONFIGURATION_CHILD_KEY, length) == 0 ? key + length : NULL;
}

#endif
