#include "package/compare/spacing.h"

#include "base/bytes.h"

void spacing_add(struct spacing *spacing, const char *text, size_t length)
{
    struct spacing now = *spacing;
    size_t i = 0;
    for (; i < length && now.tokens < MAX_VARIABLES; i++) {
        bool ends_token = now.in_token && (text[i] == ' ' || text[i] == '\n');
        now.in_token = is_printable(text[i]);
        now.is_odd |= !now.in_token && !ends_token;
        now.spaces |= (uint8_t)((ends_token && text[i] == ' ') << now.tokens);
        now.tokens += ends_token;
    }
    /* Only items are left, and no statement has anything but an LF after one. */
    for (; i < length; i++) {
        bool was_in_token = now.in_token;
        now.in_token = is_printable(text[i]);
        now.is_odd |= !now.in_token & !(was_in_token & (text[i] == '\n'));
    }
    *spacing = now;
}

bool spacing_is_right(struct spacing spacing, const struct problem *problem)
{
    unsigned spaces = 0;
    for (size_t i = 0; i < problem->header_count; i++)
        spaces |= (unsigned)(problem->variables[i].separator == ' ') << i;
    return !spacing.is_odd && !spacing.in_token && spacing.spaces == spaces;
}

/* In a test that was accepted, whatever is not printable is a blank or the byte order mark. */
static bool respace(void *context, const char *text, size_t length, struct error *error)
{
    struct respacer *self = context;
    char out[16 << 10];
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        if (is_printable(text[i])) {
            out[used++] = text[i];
        } else if (self->in_token) {
            out[used++] = self->problem->variables[self->field].separator;
            self->field += self->field < self->problem->header_count;
        }
        self->in_token = is_printable(text[i]);
        if (used < sizeof out && i + 1 < length)
            continue;
        if (!sink_write(self->out, out, used, error))
            return false;
        used = 0;
    }
    return true;
}

struct sink respacer_sink(struct respacer *respacer)
{
    return (struct sink){respace, respacer};
}

bool respacer_finish(struct respacer *respacer, struct error *error)
{
    return respace(respacer, "\n", 1, error);
}
