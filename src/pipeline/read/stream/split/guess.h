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
    GUESS_AHEAD, /* of its mark */
    GUESS_DONE,  /* for lack of room, or at the file's last whole piece */
};

struct guess_progress {
    enum guess_stage stage;
    uint64_t piece; /* the next */
    uint64_t mark;  /* the first piece after it */
};

struct guess;

/* Needs inflater_guessing.  Returns NULL when memory runs out. */
struct guess *guess_new(size_t piece_bytes);
void guess_free(struct guess *guess);

/* Takes one more piece.  Returns false if the guess has come to nothing. */
bool guess_advance(struct guess *guess, struct extent file, struct guess_progress *progress);

/* For a reader that has just used up the piece before the mark.  If the guess was right, gives the
 * reader its state and its bytes; otherwise changes nothing of the reader's. */
bool guess_join(struct guess *guess, struct inflating *reader, const unsigned char **bytes,
                size_t *length);

#endif
