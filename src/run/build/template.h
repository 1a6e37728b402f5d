/* The commands of a language, with placeholders such as {files} for what differs between programs.
 */
#ifndef LUCKYPIPE_RUN_BUILD_TEMPLATE_H
#define LUCKYPIPE_RUN_BUILD_TEMPLATE_H

#include "base/buffer.h"
#include "base/error.h"
#include "run/sandbox/messages.h"

struct template_values {
    const char *folder; /* {path}, without a final slash */
    const struct strings *files,
        *flags; /* the files are within that folder; either list may be NULL */
    const char *main_file, *main_class;
    uint64_t mib;
    bool is_lone, is_unbuffered; /* a word such as {lone:-I} is included only if its flag is set */
};

#define BINARY_NAME "a.out"

/* Appends a word to an order's command.  Returns false if the command would be too long. */
bool order_add_word(struct order *order, const char *word);

/* Appends the words of a template, with the values filled in.  Returns false if they are too long.
 */
bool order_add_template(struct order *order, const struct strings *template,
                        const struct template_values *values);

#endif
