#include "pipeline/read/stream/cdata.h"

#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

static bool refuse(const char *what, struct error *error)
{
    return error_unsupported(error, "it holds %s, which XML forbids", what);
}

static bool check_byte(struct cdata *self, unsigned char byte, struct error *error)
{
    size_t length = strlen(self->pending);
    if (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r') {
        char what[32];
        snprintf(what, sizeof what, "the control byte 0x%02x", byte);
        return refuse(what, error);
    }
    if (byte < 0x80 && length == 0)
        return true;
    self->pending[length] = (char)byte;
    uint32_t code;
    if (utf8_decode(self->pending, &code) == 0)
        return (byte >= 0x80 && length < 3) || refuse("bytes that are not UTF-8", error);
    memset(self->pending, 0, sizeof self->pending);
    return (code != 0xfffe && code != 0xffff) || refuse("a non-character", error);
}

/* A section cannot hold its own end mark, and a parser would turn a CR in it into an LF. */
static bool write_text(void *context, const char *bytes, size_t length, struct error *error)
{
    struct cdata *self = context;
    if (!self->is_open && !sink_put(self->out, "<![CDATA[", error))
        return false;
    self->is_open = true;
    size_t from = 0;
    for (size_t i = 0; i < length; i++) {
        bool is_plain =
            (bytes[i] == '\n' || (bytes[i] >= ' ' && bytes[i] <= '~')) && !*self->pending;
        if (!is_plain && !check_byte(self, (unsigned char)bytes[i], error))
            return false;
        bool ends_section = bytes[i] == '>' && self->brackets == 2;
        self->brackets = bytes[i] == ']' ? self->brackets + (self->brackets < 2) : 0;
        if (!ends_section && bytes[i] != '\r')
            continue;
        if (!sink_write(self->out, bytes + from, i - from, error) ||
            !sink_put(self->out, ends_section ? "]]><![CDATA[>" : "]]>&#13;<![CDATA[", error))
            return false;
        from = i + 1;
    }
    return sink_write(self->out, bytes + from, length - from, error);
}

struct sink cdata_sink(struct cdata *cdata)
{
    return (struct sink){write_text, cdata};
}

static bool cdata_finish(struct cdata *cdata, struct error *error)
{
    if (*cdata->pending)
        return refuse("bytes that are not UTF-8", error);
    return write_text(cdata, "", 0, error) && sink_put(cdata->out, "]]>", error);
}

bool cdata_pour(struct stream *stream, struct sink out, struct error *error)
{
    struct cdata cdata = {.out = out};
    return stream_pour(stream, cdata_sink(&cdata), error) && cdata_finish(&cdata, error);
}
