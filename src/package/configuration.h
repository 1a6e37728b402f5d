/* Reads a configuration file as a tree of jansson values, whatever its syntax, within limits. */
#ifndef LUCKYPIPE_PACKAGE_CONFIGURATION_H
#define LUCKYPIPE_PACKAGE_CONFIGURATION_H

#include "base/buffer.h"
#include "stream/sink.h"

#include <jansson.h>
#include <stdint.h>

/* Values that a file may hold, counting each alias as all that it stands for. */
enum { CONFIGURATION_VALUE_LIMIT = 200000, CONFIGURATION_DEPTH_LIMIT = 64 };

struct syntax_error {
    bool is_out_of_memory;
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

/* A YAML mapping has its line under this key. */
#define CONFIGURATION_LINE_KEY "\1line"

/* 0 if it is not known. */
uint64_t configuration_line(const json_t *mapping);

/* These take a mapping that may be NULL or something else, and give NULL, 0 or false for a key that
 * is absent or of another type.  A number may be a string that starts with one. */
const json_t *configuration_get(const json_t *mapping, const char *key);
const char *configuration_text(const json_t *mapping, const char *key);
double configuration_number(const json_t *mapping, const char *key);
bool configuration_flag(const json_t *mapping, const char *key);

/* Sets a key to a digest in hex.  Returns false when
 * memory runs out. */
bool configuration_set_hex(json_t *mapping, const char *key, const uint8_t *bytes, size_t count);

bool configuration_write_json(const json_t *value, size_t indent, struct sink out,
                              struct error *error);

/* For INI and TOML, of which only a few settings matter: the value on a line "KEY = VALUE" before
 * any section, without its quotes.  Returns false if there is none. */
bool configuration_setting(const struct buffer *text, const char *key, char *value, size_t size);

#endif
