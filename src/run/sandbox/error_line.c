#include "run/sandbox/error_line.h"

#include <stdio.h>
#include <string.h>

static bool starts_with(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0;
}

/* The frames of a trace are indented.  The other lines are node's and Rust's. */
static bool says_nothing(const char *line)
{
    return *line == ' ' || *line == '\t' || strcmp(line, "}") == 0 ||
           starts_with(line, "Node.js v") || starts_with(line, "note: run with");
}

/* After these, Go and node print traces whose lines are not indented. */
static bool is_final(const char *line)
{
    return starts_with(line, "panic: ") || starts_with(line, "fatal error: ") ||
           starts_with(line, "FATAL ERROR: ");
}

static void end_line(struct error_line *self)
{
    const char *line = self->current;
    size_t used = strlen(self->best);
    self->current[self->length] = '\0';
    self->length = 0;
    if (!*line || is_final(self->best))
        return;
    /* An uncaught exception in C++ has its type on one line, and its message on the next. */
    if (starts_with(line, "  what(): "))
        snprintf(self->best + used, sizeof self->best - used, ":%s", line + strlen("  what(): "));
    else if (used == 0 || !says_nothing(line))
        stpcpy(self->best, line);
}

void error_line_feed(struct error_line *self, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\n' || bytes[i] == '\0')
            end_line(self);
        else if (self->length + 1 < sizeof self->current)
            self->current[self->length++] = bytes[i];
    }
}

const char *error_line_finish(struct error_line *self)
{
    end_line(self);
    return self->best;
}
