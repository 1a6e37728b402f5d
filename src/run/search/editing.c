#include "run/search/editing.h"

#include "base/array.h"
#include "base/mix.h"

uint64_t editing_below(const struct editing *self, uint64_t limit)
{
    return mix_below(self->random, limit);
}

bool editing_once_in(const struct editing *self, uint64_t times)
{
    return editing_below(self, times) == 0;
}

/* A line is chosen first, so that the few tokens of a header get their share. */
size_t editing_choose_token(const struct editing *self, const struct tokens *input)
{
    size_t lines = editing_once_in(self, 4) ? size_min(input->lines.count, 2) : input->lines.count;
    const struct line *line = line_at(input, editing_below(self, lines));
    if (line->width == 0)
        return editing_below(self, input->tokens.count);
    return line->first + editing_below(self, line->width);
}

struct selected editing_choose_tokens(const struct editing *self)
{
    size_t index = editing_choose_token(self, self->input);
    const struct line *line = line_at(self->input, token_at(self->input, index)->line);
    size_t block = line_at(self->input, line->block_first)->first,
           height = line->block_end - line->block_first;
    const struct selected shapes[] = {{index, 1, 1},
                                      {index, 1, 1},
                                      {line->first, 1, line->width},
                                      {block + (index - line->first), line->width, height},
                                      {block, 1, height * line->width}};
    struct selected chosen = shapes[editing_below(self, COUNT_OF(shapes))];
    if (chosen.count > 2 && editing_once_in(self, 4)) {
        size_t skipped = editing_below(self, chosen.count - 1);
        chosen.first = selected_at(chosen, skipped);
        chosen.count = 2 + editing_below(self, chosen.count - skipped - 1);
    }
    return chosen;
}
