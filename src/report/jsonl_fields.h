/* The fields of one line of JSON Lines, for the parts of jsonl_read.h. */
#ifndef LUCKYPIPE_REPORT_JSONL_FIELDS_H
#define LUCKYPIPE_REPORT_JSONL_FIELDS_H

#include "base/buffer.h"
#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

struct fields {
    json_t *json;
    struct arena names; /* lasts as long as the line */
    bool is_lacking;    /* a field that its type must have */
    struct error *error;
};

/* These give 0 or NULL for a field that is absent. */
uint64_t field_number(const json_t *object, const char *key);
double field_real(const json_t *object, const char *key);

/* Prefers the exact bytes, where they are given. */
const char *field_text(struct fields *fields, const char *key);
const char *field_required(struct fields *fields, const char *key);

#endif
