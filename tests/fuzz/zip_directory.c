/* The bytes are a zip.  It is listed, and every member is read. */
#include "base/file.h"
#include "container/zip/zip.h"
#include "fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

enum { MOST_READ = 1 << 20 };

static void read_member(const struct zip *zip, const struct location *location)
{
    static char bytes[MOST_READ];
    struct error error = {0};
    struct stream *stream = zip_open(zip, location, NULL, &error);
    ssize_t got = stream ? stream_read(stream, bytes, sizeof bytes, &error) : -1;
    stream_close(stream);
    if ((got < 0) != error_is_set(&error))
        fuzz_judge("a failure and its message do not go together");
    if (got >= 0 && got < MOST_READ && (uint64_t)got != location->size)
        fuzz_judge("a member of the wrong size was accepted");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct zip zip = {.fd = memfd_create("zip", 0), .size = size};
    if (!file_write(zip.fd, data, size))
        abort();
    struct catalog catalog = {.with_answers = true};
    struct error error = {0};
    bool listed = zip_list(&zip, &catalog, &error);
    if (listed == error_is_set(&error))
        fuzz_judge("a failure and its message do not go together");
    for (size_t i = 0; listed && i < catalog.count; i++)
        read_member(&zip, &catalog.members[i]->location);
    catalog_free(&catalog);
    close(zip.fd);
    return 0;
}
