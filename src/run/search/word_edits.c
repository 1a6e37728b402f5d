#include "run/search/word_edits.h"

#include <ctype.h>

/* Returns a character of some token, and now and then any of the same kind. */
static char choose_character(const struct editing *self, size_t index)
{
    const struct tokens *from = editing_once_in(self, 4) ? self->other : self->input;
    if (from == self->other || !editing_once_in(self, 2))
        index = editing_choose_token(self, from);
    char own = token_text(from, index)[editing_below(self, token_at(from, index)->length)];
    if (!editing_once_in(self, 4) || !isalnum((unsigned char)own))
        return own;
    if (isdigit((unsigned char)own))
        return (char)('0' + editing_below(self, 10));
    return (char)((islower((unsigned char)own) ? 'a' : 'A') + editing_below(self, 26));
}

enum word_change {
    WORD_OTHER, /* each is replaced by a random token */
    WORD_SAME,  /* all are replaced by one of them */
    WORD_ONE_CHARACTER,
    WORD_SOME_CHARACTERS,
    WORD_ALL_CHARACTERS,
    WORD_UNIFORM, /* all its characters become the same */
    WORD_SWAP,    /* two of its characters change places */
    WORD_LONGER,
    WORD_SHORTER,
    WORD_TWICE,
    WORD_CHANGES
};

/* `pair` are two characters that the new ones are mostly drawn from. */
static void change_characters(const struct editing *self, enum word_change change,
                              const char pair[2], char *word, size_t length)
{
    size_t at = editing_below(self, length), other = editing_below(self, length);
    char kept = word[at];
    if (change == WORD_ONE_CHARACTER)
        word[at] = pair[0];
    if (change == WORD_SWAP) {
        word[at] = word[other];
        word[other] = kept;
    }
    for (size_t i = 0; i < length; i++)
        if (change == WORD_UNIFORM || change == WORD_ALL_CHARACTERS ||
            (change == WORD_SOME_CHARACTERS && editing_once_in(self, 4)))
            word[i] = pair[change == WORD_UNIFORM ? 0 : editing_below(self, 2)];
}

static void write_word(const struct editing *self, size_t index, enum word_change change,
                       const char pair[2])
{
    const struct tokens *from =
        change == WORD_OTHER && editing_once_in(self, 3) ? self->other : self->input;
    if (change == WORD_OTHER)
        index = editing_choose_token(self, from);
    const char *text = token_text(from, index);
    size_t length = token_at(from, index)->length, start = self->out->length,
           at = editing_below(self, length);
    if (change == WORD_LONGER) {
        at = editing_below(self, length + 1);
        buffer_append(self->out, text, at);
        buffer_append(self->out, &pair[editing_below(self, 2)], 1);
        buffer_append(self->out, text + at, length - at);
    } else if (change == WORD_SHORTER && length > 1) {
        size_t cut = 1 + editing_below(self, length - at - (at == 0));
        buffer_append(self->out, text, at);
        buffer_append(self->out, text + at + cut, length - at - cut);
    } else {
        buffer_append(self->out, text, length);
        if (change == WORD_TWICE)
            buffer_append(self->out, text, length);
        change_characters(self, change, pair, self->out->bytes + start, length);
    }
}

void edit_words(const struct editing *self, struct selected tokens)
{
    struct rewriter rewriter = {.input = self->input, .out = self->out};
    enum word_change change = (enum word_change)editing_below(self, WORD_CHANGES);
    char pair[2];
    pair[0] = choose_character(self, tokens.first);
    pair[1] = choose_character(self, tokens.first);
    size_t model = selected_at(tokens, editing_below(self, tokens.count));
    for (size_t i = 0; i < tokens.count && self->out->length <= EDITED_BYTES; i++) {
        rewriter_skip_token(&rewriter, selected_at(tokens, i));
        write_word(self, change == WORD_SAME ? model : selected_at(tokens, i), change, pair);
    }
    rewriter_finish(&rewriter);
}
