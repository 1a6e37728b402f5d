#include "package/compare/blobs.h"

static struct text_range range_of(struct blob blob)
{
    if (blob.fd == BLOB_IN_MEMORY)
        return (struct text_range){.bytes = blob.bytes, .length = blob.length};
    return (struct text_range){.fd = blob.fd, .start = blob.offset, .length = blob.length};
}

static double compare(struct blob answer, struct blob output, const struct comparison *comparison,
                      bool by_line, struct difference *difference, struct error *error)
{
    struct text_range right = range_of(answer), found = range_of(output);
    double share = !comparator_differs(&right, &found, comparison, by_line, difference);
    if (share == 0 && comparison->counts_lines)
        share = comparator_share_of_lines(&right, &found);
    if (right.has_failed || found.has_failed)
        error_errno(error, "cannot read a temporary file");
    return error_is_set(error) ? 0 : share;
}

/* Most outputs are the answer, byte for byte, which is far quicker to find. */
double blobs_compare(struct blob answer, struct blob output, const struct comparison *comparison,
                     bool by_line, struct difference *difference, struct error *error)
{
    if (comparison->tokens == TOKENS_ANY && blobs_are_same(answer, output, error))
        return 1;
    return compare(answer, output, comparison, by_line, difference, error);
}

bool blob_is_readable(struct blob answer, const struct comparison *comparison, struct error *error)
{
    struct difference difference;
    return comparison->tokens == TOKENS_ANY ||
           compare(answer, answer, comparison, false, &difference, error) >= 1;
}
