#include "run/build/template.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static bool add_bytes(struct order *order, const char *bytes, size_t length)
{
    if (length > COMMAND_BYTES - order->command_bytes)
        return false;
    memcpy(order->command + order->command_bytes, bytes, length);
    order->command_bytes += (uint32_t)length;
    return true;
}

bool order_add_word(struct order *order, const char *word)
{
    return add_bytes(order, word, strlen(word) + 1);
}

static bool add_path(struct order *order, const char *folder, const char *name)
{
    return add_bytes(order, folder, strlen(folder)) && add_bytes(order, "/", 1) &&
           add_bytes(order, name, strlen(name));
}

static bool skip(const char **text, const char *start)
{
    bool is_there = strncmp(*text, start, strlen(start)) == 0;
    *text += is_there ? strlen(start) : 0;
    return is_there;
}

/* Takes one placeholder, or one byte, off the front of a word. */
static bool add_part(struct order *order, const char **word, const struct template_values *values)
{
    const char *class = values->main_class;
    char number[24];
    if (skip(word, "{path}"))
        return add_bytes(order, values->folder, strlen(values->folder));
    if (skip(word, "{binary}"))
        return add_path(order, values->folder, BINARY_NAME);
    if (skip(word, "{mainfile}"))
        return add_path(order, values->folder, values->main_file);
    if (skip(word, "{mainclass}"))
        return add_bytes(order, class, strlen(class));
    if (skip(word, "{Mainclass}"))
        return !*class || (add_bytes(order, &(char){(char)toupper((unsigned char)*class)}, 1) &&
                           add_bytes(order, class + 1, strlen(class + 1)));
    if (skip(word, "{memlim}"))
        return add_bytes(order, number, (size_t)sprintf(number, "%" PRIu64, values->mib));
    return add_bytes(order, (*word)++, 1);
}

static bool add_filled(struct order *order, const char *word, const struct template_values *values)
{
    bool ok = true, is_files = strcmp(word, "{files}") == 0;
    if (is_files && !values->files)
        return add_filled(order, "{mainfile}", values);
    if (is_files || strcmp(word, "{flags}") == 0) {
        const struct strings *list = is_files ? values->files : values->flags;
        for (size_t i = 0; ok && list && i < list->count; i++)
            ok = is_files
                     ? add_path(order, values->folder, list->items[i]) && order_add_word(order, "")
                     : order_add_word(order, list->items[i]);
        return ok;
    }
    bool is_for_lone = skip(&word, "{lone:");
    if (is_for_lone || skip(&word, "{unbuffered:"))
        return !(is_for_lone ? values->is_lone : values->is_unbuffered) ||
               (add_bytes(order, word, strcspn(word, "}")) && order_add_word(order, ""));
    while (ok && *word)
        ok = add_part(order, &word, values);
    return ok && order_add_word(order, "");
}

bool order_add_template(struct order *order, const struct strings *template,
                        const struct template_values *values)
{
    bool ok = true;
    for (size_t i = 0; ok && i < template->count; i++)
        ok = add_filled(order, template->items[i], values);
    return ok;
}
