/* Reads bytes as a source, the way a command would, and holds the result to what must be true. */
#ifndef LUCKYPIPE_TESTS_FUZZ_WHOLE_SOURCE_H
#define LUCKYPIPE_TESTS_FUZZ_WHOLE_SOURCE_H

#include "base/file.h"
#include "fuzz.h"
#include "package/formats/packages.h"
#include "package/model/fault.h"
#include "package/model/loose.h"
#include "pipeline/read/container/open.h"
#include "pipeline/read/container/reader.h"

#include <sys/mman.h>
#include <unistd.h>

static inline bool any_member(const void *context, const struct member *member)
{
    (void)context, (void)member;
    return true;
}

/* Returns false on an error, and for a source that unpacks to more than a run should take. */
static inline bool read_all(struct container *root, struct error *error)
{
    static char bytes[1 << 20];
    size_t first = 0, total = 0;
    bool ok = true;
    do {
        struct reader reader;
        first = reader_start(&reader, root, first, (struct member_filter){any_member, NULL});
        while (ok && (ok = reader_next(&reader, error)) && reader.member) {
            ssize_t got = reader_read(&reader, bytes, sizeof bytes, error);
            total += got > 0 ? (size_t)got : 0;
            if (got >= 0 && total >= sizeof bytes)
                error_set(error, "too much for a fuzzer");
            ok = !error_is_set(error);
            if (ok && reader.member->size > 0 && (uint64_t)got != reader.member->size)
                fuzz_judge("a member of the wrong size was accepted");
        }
        reader_close(&reader);
    } while (ok && first > 0);
    return ok;
}

static inline void check_dataset(const struct source *source)
{
    struct dataset dataset = {0};
    struct error error = {0};
    if (!dataset_begin(&dataset, source, &error) || !packages_add(&dataset, &error) ||
        !loose_add_tests(&dataset, &error))
        fuzz_judge(error.text);
    for (size_t i = 0; i < dataset.tests.count; i++) {
        const struct member *member = test_member(dataset_test(&dataset, i));
        struct fault fault;
        if (member_is_sound(&dataset, member, &fault) && !dataset_content(&dataset, member))
            fuzz_judge("a test has neither content nor a fault");
    }
    dataset_free(&dataset);
}

static inline void fuzz_source(const void *data, size_t size)
{
    struct source source;
    source_init(&source, "-");
    source.scope.reads_answers = true;
    source.fd = memfd_create("source", 0);
    if (!file_write(source.fd, data, size))
        abort();
    struct error error = {0};
    struct extent file = {.fd = source.fd, .seekable = true, .length = STREAM_TO_END};
    source.root = container_open(&source.scope, NULL, stream_of_file(file), file, &error);
    bool ok = source.root && read_all(source.root, &error);
    if (ok == error_is_set(&error))
        fuzz_judge("a failure and its message do not go together");
    if (ok)
        check_dataset(&source);
    source_close(&source);
}

#endif
