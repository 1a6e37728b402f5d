/* Inflating from the middle of a gzip file, without knowing what came before.
 *
 * A guess looks for the start of a block, and inflates from there with a made-up history.  In most
 * text the made-up bytes are soon no longer copied.  It then sets its *mark*, a copy of its state
 * between two pieces, and keeps all that it inflates after that. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_SPLIT_GUESS_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_SPLIT_GUESS_H

#include "pipeline/read/stream/inflating.h"
#include "pipeline/read/stream/stream.h"

enum guess_stage {
    GUESS_NEW,
    GUESS_SEARCHING,
    GUESS_SETTLING,
    GUESS_AHEAD, /* it has set its mark, and keeps its output */
    GUESS_DONE,  /* for lack of room, or at the file's last whole piece */
};

struct guess_progress {
    enum guess_stage stage;
    uint64_t piece; /* the next piece to inflate */
    uint64_t mark;  /* the first piece after the mark */
};

struct guess;

/* Returns a new guess, or NULL if a library cannot start. inflater_guessing must not be NULL. */
struct guess *guess_new(size_t piece_bytes);

/* Frees a guess. */
void guess_free(struct guess *guess);

/* Processes one more piece.  Returns false if the guess has failed. */
bool guess_advance(struct guess *guess, struct extent file, struct guess_progress *progress);

/* For a reader that has just used up the piece before the mark.  If the guess was right, gives the
 * reader the guess's state and output, and returns true.  Otherwise leaves the reader unchanged. */
bool guess_join(struct guess *guess, struct inflating *reader, const unsigned char **bytes,
                size_t *length);

#endif
