/* Lets idle threads inflate later parts of a gzip file.
 *
 * The file is cut into pieces of one size, counted from 0.  Its reader inflates them in order, and
 * announces each.  Meanwhile a *guess* (guess.h) starts some way ahead, and is advanced, a piece at
 * a time, by any thread that has nothing else to do.  When the reader arrives at the guess's mark,
 * the two states are compared.  If they agree, the guess has been right from there on: the reader
 * takes its bytes and its state, and skips its pieces.  If not, the reader goes on as if there had
 * been no guess, and the next one is put off for twice as long as the last.
 *
 * A guess that meets any fault is dropped.  So every error is found by the reader itself, from the
 * same state and by the same calls as without help.
 *
 * One splitter serves all streams of a run, and its few guesses bound the memory. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_SPLIT_SPLITTER_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_SPLIT_SPLITTER_H

#include "pipeline/read/stream/inflating.h"
#include "pipeline/read/stream/stream.h"

enum { SPLIT_PIECE_BYTES = 64 << 10 };

struct splitter;

/* Returns a splitter for a run with this many threads, and pieces of this size. */
struct splitter *splitter_new(size_t threads, size_t piece_bytes);

/* Frees a splitter.  All its streams must be closed. */
void splitter_free(struct splitter *splitter);

/* Returns the size of a piece.  Accepts NULL. */
size_t splitter_piece_bytes(const struct splitter *splitter);

/* For an idle thread: advances one guess by one piece.  Returns false if there was nothing to do.
 */
bool splitter_assist(struct splitter *splitter);

/* Returns how many pieces readers have taken from guesses instead of inflating them. */
uint64_t splitter_pieces_adopted(struct splitter *splitter);

/* One stream that a splitter helps with.  The splitter's lock guards all but `file`, which is
 * constant. */
struct split {
    struct extent file; /* without a splitter, the functions below do nothing */
    struct split *next;
    uint64_t piece;      /* the first that the reader has not begun */
    uint64_t end;        /* no guess can start here or later */
    uint64_t not_before; /* no guess is made until the reader is here */
    uint64_t delay;      /* in pieces, after the next failure */
};

struct adopted {
    const unsigned char *bytes;
    size_t length;
    uint64_t packed_bytes;
};

/* Registers a stream with the file's splitter. */
void split_open(struct split *split, struct extent file);

/* The reader calls this before each piece.  Returns true if a guess was right: `inflating` has then
 * moved ahead, and `adopted` holds the output, which lasts until the next call. */
bool split_arrive(struct split *split, struct inflating *inflating, struct adopted *adopted);

/* Unregisters the stream.  Returns once no thread reads the file any more. */
void split_close(struct split *split);

#endif
