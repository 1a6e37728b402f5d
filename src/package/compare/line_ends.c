#include "package/compare/line_ends.h"

struct respelling {
    unsigned irregularities;
    struct sink out;
    char last; /* that was read; a CR is held back */
    bool is_changed;
};

static size_t put_held_cr(struct respelling *self, bool precedes_lf, char *out)
{
    bool is_odd = self->irregularities & (precedes_lf ? ODD_CRLF : ODD_LONE_CR);
    if (self->last != '\r')
        return 0;
    self->is_changed |= is_odd;
    *out = is_odd ? '\n' : '\r';
    return !(is_odd && precedes_lf);
}

static bool take(void *context, const char *bytes, size_t length, struct error *error)
{
    struct respelling *self = context;
    char text[16 << 10];
    for (size_t at = 0; at < length;) {
        size_t used = 0;
        for (; at < length && used + 2 <= sizeof text; self->last = bytes[at++]) {
            used += put_held_cr(self, bytes[at] == '\n', text + used);
            if (bytes[at] != '\r')
                text[used++] = bytes[at];
        }
        if (self->out.write && !sink_write(self->out, text, used, error))
            return false;
    }
    return true;
}

bool line_ends_pour(struct stream *stream, unsigned irregularities, struct sink out,
                    bool *is_changed, struct error *error)
{
    struct respelling self = {irregularities, out, '\n', false};
    if (!stream_pour(stream, (struct sink){take, &self}, error))
        return false;
    char end[2];
    size_t used = put_held_cr(&self, false, end);
    if ((irregularities & ODD_NO_FINAL_LF) && (used > 0 ? *end : self.last) != '\n') {
        end[used++] = '\n';
        self.is_changed = true;
    }
    *is_changed = self.is_changed;
    return !out.write || sink_write(out, end, used, error);
}
