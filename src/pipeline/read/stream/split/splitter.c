/* Decides where guesses start, and which are advanced, adopted or dropped. */
#include "pipeline/read/stream/split/splitter.h"

#include "base/array.h"
#include "base/memory.h"
#include "pipeline/read/stream/split/guess.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>

/* In pieces.  A single helper is idle about half the time, so it about fills a guess's buffer while
 * the reader catches up.  With more helpers, guesses follow each other closely. */
enum { LEAD = 64, SPACING = 32, MOST_DELAY = 4096 };

/* More guesses than this would be faster than the copying of their bytes, which only the reader
 * does. */
enum { MOST_GUESSES = 8 };

/* The lock guards all but `guess`, which is the busy thread's while there is one, and the reader's
 * while it is adopted. */
struct place {
    struct split *owner; /* NULL if it is free */
    bool is_busy;
    bool is_claimed;                /* by the reader, who has arrived at its mark */
    bool is_dropped;                /* while busy */
    struct guess_progress progress; /* as of the last step */
    uint64_t start;
    struct guess *guess; /* made when it is first needed */
};

struct splitter {
    size_t piece_bytes, place_count;
    pthread_mutex_t lock;
    pthread_cond_t step_done;
    struct split *splits;
    uint64_t pieces_adopted;
    struct place places[MOST_GUESSES];
};

struct splitter *splitter_new(size_t threads, size_t piece_bytes)
{
    struct splitter *splitter = xmalloc(sizeof *splitter);
    *splitter = (struct splitter){.piece_bytes = piece_bytes,
                                  .place_count =
                                      inflater_guessing ? size_min(threads / 2, MOST_GUESSES) : 0,
                                  .lock = PTHREAD_MUTEX_INITIALIZER,
                                  .step_done = PTHREAD_COND_INITIALIZER};
    return splitter;
}

void splitter_free(struct splitter *splitter)
{
    assert(!splitter || !splitter->splits);
    for (size_t i = 0; splitter && i < splitter->place_count; i++)
        guess_free(splitter->places[i].guess);
    free(splitter);
}

size_t splitter_piece_bytes(const struct splitter *splitter)
{
    return splitter ? splitter->piece_bytes : SPLIT_PIECE_BYTES;
}

uint64_t splitter_pieces_adopted(struct splitter *splitter)
{
    pthread_mutex_lock(&splitter->lock);
    uint64_t pieces = splitter->pieces_adopted;
    pthread_mutex_unlock(&splitter->lock);
    return pieces;
}

static bool is_open(const struct place *place, const struct split *split)
{
    return place->owner == split && !place->is_claimed && !place->is_dropped;
}

/* The earliest piece at which the reader may yet join it. */
static uint64_t join_of(const struct place *place)
{
    return place->progress.stage >= GUESS_AHEAD ? place->progress.mark : place->progress.piece;
}

static void drop(struct place *place)
{
    place->is_dropped = place->is_busy;
    place->is_claimed = false;
    if (!place->is_busy)
        place->owner = NULL;
}

static void give_up(struct place *place)
{
    struct split *split = place->owner;
    split->not_before = split->piece + split->delay;
    split->delay = split->delay < MOST_DELAY ? 2 * split->delay + LEAD : split->delay;
    drop(place);
}

/* A guess stops where the next one may be joined, or the reader would skip that. */
static bool can_advance(const struct splitter *splitter, const struct place *place)
{
    if (!place->owner || !is_open(place, place->owner) || place->is_busy ||
        place->progress.stage == GUESS_DONE)
        return false;
    for (size_t i = 0; i < splitter->place_count; i++) {
        const struct place *other = &splitter->places[i];
        if (is_open(other, place->owner) && other->start > place->start &&
            join_of(other) <= place->progress.piece)
            return false;
    }
    return true;
}

static struct place *start_guess(struct splitter *splitter, struct place *place)
{
    for (struct split *split = splitter->splits; split; split = split->next) {
        uint64_t start = split->piece + LEAD;
        for (size_t i = 0; i < splitter->place_count; i++)
            if (is_open(&splitter->places[i], split) && splitter->places[i].start + SPACING > start)
                start = splitter->places[i].start + SPACING;
        if (split->piece >= split->not_before && start < split->end) {
            *place = (struct place){
                .owner = split, .progress.piece = start, .start = start, .guess = place->guess};
            return place;
        }
    }
    return NULL;
}

/* The guess that the reader will reach first is the most urgent. */
static struct place *choose(struct splitter *splitter)
{
    struct place *best = NULL, *unused = NULL;
    for (size_t i = 0; i < splitter->place_count; i++) {
        struct place *place = &splitter->places[i];
        if (can_advance(splitter, place) && (!best || place->start < best->start))
            best = place;
        if (!place->owner && !unused)
            unused = place;
    }
    return best || !unused ? best : start_guess(splitter, unused);
}

bool splitter_assist(struct splitter *splitter)
{
    pthread_mutex_lock(&splitter->lock);
    struct place *place = choose(splitter);
    if (place) {
        struct guess_progress progress = place->progress;
        struct extent file = place->owner->file;
        place->is_busy = true;
        pthread_mutex_unlock(&splitter->lock);

        if (!place->guess)
            place->guess = guess_new(splitter->piece_bytes);
        bool ok = place->guess && guess_advance(place->guess, file, &progress);

        pthread_mutex_lock(&splitter->lock);
        place->is_busy = false;
        place->progress = progress;
        if (place->is_dropped)
            drop(place);
        else if (!ok)
            give_up(place);
        pthread_cond_broadcast(&splitter->step_done);
    }
    pthread_mutex_unlock(&splitter->lock);
    return place != NULL;
}

void split_open(struct split *split, struct extent file)
{
    struct splitter *splitter = file.splitter;
    struct stat status;
    *split = (struct split){0};
    if (!splitter || splitter->place_count == 0 || fstat(file.fd, &status) != 0 ||
        (uint64_t)status.st_size < file.offset)
        return;
    uint64_t length = (uint64_t)status.st_size - file.offset;
    file.length = length < file.length ? length : file.length;
    pthread_mutex_lock(&splitter->lock);
    *split = (struct split){
        .file = file, .next = splitter->splits, .end = file.length / splitter->piece_bytes};
    splitter->splits = split;
    pthread_mutex_unlock(&splitter->lock);
}

/* Releases the guesses that the reader has used or passed, and returns the one whose mark it is at.
 */
static struct place *sort_out(struct splitter *splitter, struct split *split)
{
    struct place *found = NULL;
    for (size_t i = 0; i < splitter->place_count; i++) {
        struct place *place = &splitter->places[i];
        if (place->owner == split && place->is_claimed)
            drop(place);
        else if (is_open(place, split) && join_of(place) < split->piece)
            give_up(place);
        else if (is_open(place, split) && place->progress.stage >= GUESS_AHEAD &&
                 place->progress.mark == split->piece)
            found = place;
    }
    return found;
}

static bool adopt(struct splitter *splitter, struct place *place, struct inflating *inflating,
                  struct adopted *adopted)
{
    struct split *split = place->owner;
    place->is_claimed = true;
    while (place->owner == split && place->is_claimed && place->is_busy)
        pthread_cond_wait(&splitter->step_done, &splitter->lock);
    if (place->owner != split || !place->is_claimed)
        return false; /* its last step failed */
    uint64_t pieces = place->progress.piece - place->progress.mark;
    if (pieces == 0 || !guess_join(place->guess, inflating, &adopted->bytes, &adopted->length)) {
        give_up(place);
        return false;
    }
    adopted->packed_bytes = pieces * splitter->piece_bytes;
    splitter->pieces_adopted += pieces;
    split->piece += pieces;
    split->delay = 0;
    return true;
}

bool split_arrive(struct split *split, struct inflating *inflating, struct adopted *adopted)
{
    struct splitter *splitter = split->file.splitter;
    if (!splitter)
        return false;
    pthread_mutex_lock(&splitter->lock);
    struct place *place = sort_out(splitter, split);
    bool has_adopted = place && adopt(splitter, place, inflating, adopted);
    split->piece += !has_adopted;
    pthread_mutex_unlock(&splitter->lock);
    return has_adopted;
}

void split_close(struct split *split)
{
    struct splitter *splitter = split->file.splitter;
    if (!splitter)
        return;
    pthread_mutex_lock(&splitter->lock);
    struct split **link = &splitter->splits;
    while (*link != split)
        link = &(*link)->next;
    *link = split->next;
    for (size_t i = 0; i < splitter->place_count; i++) {
        struct place *place = &splitter->places[i];
        if (place->owner == split)
            drop(place);
        while (place->owner == split)
            pthread_cond_wait(&splitter->step_done, &splitter->lock);
    }
    pthread_mutex_unlock(&splitter->lock);
}
