/* Blobs keep their bytes, wherever a store puts them. */
#include "../support/tap.h"

#include "pipeline/read/stream/store.h"

#include <string.h>

enum { WRITERS = 4, BLOBS = 200, LONGEST = 3000 };

static char byte_of(size_t blob, size_t position)
{
    return (char)(blob * 31 + position * 7 + position / 251);
}

static bool has_its_bytes(struct blob blob, size_t number, size_t length)
{
    struct buffer text = {0};
    bool ok = blob_load(blob, &text, &(struct error){0}) && text.length == length;
    for (size_t i = 0; ok && i < length; i++)
        ok = text.bytes[i] == byte_of(number, i);
    buffer_free(&text);
    char last;
    return ok && (length == 0 ||
                  (blob_read(blob_part(blob, length - 1, 1), 0, &last, 1, &(struct error){0}) &&
                   last == byte_of(number, length - 1)));
}

/* Several blobs are open at once, and the memory runs out in the middle of some. */
static void writers_take_turns(void)
{
    static struct blob blobs[BLOBS];
    static size_t lengths[BLOBS];
    struct store store = STORE_EMPTY;
    store.memory_left = BLOBS * LONGEST / 8;
    struct blob_writer writers[WRITERS];
    struct error error = {0};
    for (size_t first = 0; first < BLOBS; first += WRITERS) {
        for (size_t i = 0; i < WRITERS; i++) {
            writers[i] = (struct blob_writer){.store = &store};
            lengths[first + i] = random_below(8) == 0 ? 0 : random_below(LONGEST);
        }
        for (size_t position = 0; position < LONGEST; position++)
            for (size_t i = 0; i < WRITERS; i++)
                if (position < lengths[first + i])
                    blob_write(&writers[i], &(char){byte_of(first + i, position)}, 1, &error);
        for (size_t i = 0; i < WRITERS; i++)
            blobs[first + i] = blob_finish(&writers[i]);
    }

    size_t in_memory = 0, in_files = 0, wrong = 0;
    for (size_t i = 0; i < BLOBS; i++) {
        in_memory += blobs[i].fd == BLOB_IN_MEMORY;
        in_files += blobs[i].fd > 0;
        wrong += !has_its_bytes(blobs[i], i, lengths[i]);
    }
    store_free(&store);
    REQUIRE(!error_is_set(&error) && wrong == 0, "%zu blobs are wrong; %s", wrong, error.text);
    REQUIRE(in_memory > 10 && in_files > 10, "%zu in memory and %zu in files", in_memory, in_files);
}

int main(void)
{
    RUN(writers_take_turns);
    return tap_done();
}
