#include "container/reader.h"

static bool is_wanted(const struct reader *reader, const struct member *member)
{
    return member->kind == MEMBER_FILE && reader->wanted.accepts(reader->wanted.context, member);
}

size_t reader_start(struct reader *reader, struct container *root, size_t first,
                    struct member_filter wanted)
{
    *reader = (struct reader){.wanted = wanted};
    return scan_start(&reader->scan, root, first);
}

bool reader_start_again(struct reader *reader, struct container *root, struct member_filter wanted)
{
    *reader = (struct reader){.wanted = wanted};
    size_t end = catalog_count(&root->catalog);
    while (end > 0 && !is_wanted(reader, catalog_member(&root->catalog, end - 1)))
        end--;
    scan_start_again(&reader->scan, root, end);
    return end > 0;
}

bool reader_next(struct reader *reader, struct error *error)
{
    do {
        reader->member = NULL;
        if (!scan_next(&reader->scan, error))
            return false;
        reader->member = reader->scan.member;
    } while (reader->member && !is_wanted(reader, reader->member));
    return !reader->member || scan_open(&reader->scan, error);
}

bool reader_checks(const struct reader *reader)
{
    return scan_checks(&reader->scan);
}

ssize_t reader_read(struct reader *reader, char *bytes, size_t length, struct error *error)
{
    ssize_t got = stream_read(reader->scan.stream, bytes, length, error);
    if (got < 0)
        scan_locate_error(&reader->scan, error);
    return got;
}

void reader_close(struct reader *reader)
{
    scan_close(&reader->scan);
}
