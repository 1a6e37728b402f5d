/* The commands of a language, with places such as {files} for what differs between programs. */
#ifndef LUCKYPIPE_RUN_BUILD_TEMPLATE_H
#define LUCKYPIPE_RUN_BUILD_TEMPLATE_H

#include "base/buffer.h"
#include "base/error.h"
#include "run/sandbox/messages.h"

struct template_values {
    const char *folder;                  /* {path}, without a final slash */
    const struct strings *files, *flags; /* the former within that folder; either may be NULL */
    const char *main_file, *main_class;
    uint64_t mib;
    bool is_lone, is_unbuffered; /* a word such as {lone:-I} is there only if this holds */
};

#define BINARY_NAME "a.out"

/* Each adds to an order's command, and returns false if that would be too long. */
bool order_add_word(struct order *order, const char *word);
bool order_add_template(struct order *order, const struct strings *template,
                        const struct template_values *values);

#endif
