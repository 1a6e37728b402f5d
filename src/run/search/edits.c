#include "run/search/edits.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/mix.h"
#include "run/search/lists.h"
#include "run/search/value_edits.h"

#include <stdlib.h>

enum { FEW_ITEMS = 12 };

static bool choose_list(const struct editing *self, struct list *list)
{
    struct vector lists = lists_find(self->input);
    bool has_list = lists.count > 0;
    /* The first counts of an input are the likeliest to be real. */
    if (has_list)
        *list =
            ((const struct list *)
                 lists.items)[mix_below(self->random, 1 + mix_below(self->random, lists.count))];
    vector_free(&lists);
    return has_list;
}

enum picking {
    PICK_IN_ORDER,
    PICK_PART,
    PICK_REVERSED,
    PICK_SHUFFLED,
    PICK_ANY,
    PICK_ONE,
    PICK_WITHOUT_ONE,
    PICK_WITH_COPY,
    PICKINGS
};

/* Returns the old item that is to be at `index`.  `chosen` is a random old one. */
static uint32_t pick(const struct editing *self, enum picking picking, uint32_t index,
                     uint32_t chosen, uint32_t length)
{
    switch (picking) {
    case PICK_PART:
        return (chosen + index) % length;
    case PICK_REVERSED:
        return length - 1 - index % length;
    case PICK_ANY:
        return (uint32_t)mix_below(self->random, length);
    case PICK_ONE:
        return chosen;
    case PICK_WITHOUT_ONE:
        return (index + (index >= chosen)) % length;
    case PICK_WITH_COPY:
        return (index - (index > chosen)) % length;
    default:
        return index % length;
    }
}

static void write_list(const struct editing *self, struct list list, enum picking picking,
                       size_t count, bool renumbers)
{
    uint32_t *picks = xcalloc(count, sizeof *picks),
             chosen = (uint32_t)mix_below(self->random, list.length);
    for (uint32_t i = 0; i < count; i++) {
        size_t place = picking == PICK_SHUFFLED ? mix_below(self->random, i + 1) : i;
        picks[i] = picks[place];
        picks[place] = pick(self, picking, i, chosen, list.length);
    }
    list_rewrite(self->input, list, picks, count, renumbers, self->out);
    free(picks);
}

static void edit_list(const struct editing *self)
{
    struct list list;
    if (!choose_list(self, &list)) {
        edit_values(self);
        return;
    }
    enum picking picking = (enum picking)mix_below(self->random, PICKINGS);
    size_t count = list.length;
    if (picking == PICK_WITHOUT_ONE || picking == PICK_WITH_COPY)
        count = picking == PICK_WITH_COPY ? count + 1 : count - 1;
    else if (picking != PICK_REVERSED && picking != PICK_SHUFFLED)
        count =
            1 + mix_below(self->random, mix_below(self->random, 4) == 0 ? 3 * count : FEW_ITEMS);
    write_list(self, list, picking, count, count < list.length && mix_below(self->random, 2));
}

void edits_shorten_list(const struct editing *editing)
{
    struct list list;
    if (choose_list(editing, &list) && list.length > FEW_ITEMS)
        write_list(editing, list, mix_below(editing->random, 2) ? PICK_IN_ORDER : PICK_PART,
                   1 + mix_below(editing->random, FEW_ITEMS), mix_below(editing->random, 2));
}

struct growing {
    const struct editing *editing;
    struct list list;
    enum picking picking;
};

static bool accepts_length(void *context, int64_t length)
{
    const struct growing *self = context;
    write_list(self->editing, self->list, self->picking, (size_t)length, false);
    return self->editing->out->length <= EDITED_BYTES &&
           self->editing->is_valid(self->editing->context, self->editing->out);
}

/* Repeats a list's items up to the greatest length that the validators accept. */
static void grow_list(const struct editing *self)
{
    struct growing growing = {self,
                              .picking = mix_below(self->random, 2) ? PICK_IN_ORDER : PICK_ONE};
    if (choose_list(self, &growing.list) && accepts_length(&growing, growing.list.length + 1))
        write_list(self, growing.list, growing.picking,
                   (size_t)bisect_bound(growing.list.length + 1, EDITED_BYTES + 2, accepts_length,
                                        &growing),
                   false);
    else
        self->out->length = 0;
}

static void append_line(const struct editing *self, const struct tokens *from, size_t index)
{
    const struct line *line = line_at(from, index);
    buffer_append(self->out, from->bytes + line->start, line->end - line->start);
}

/* Deletes, repeats or replaces a line, for formats that have no counts. */
static void edit_line(const struct editing *self)
{
    size_t count = self->input->lines.count, chosen = mix_below(self->random, count);
    uint64_t way = mix_below(self->random, 4);
    for (size_t i = 0; i < count; i++) {
        if (i != chosen || way == 0)
            append_line(self, self->input, i);
        if (i == chosen && way <= 1)
            append_line(self, self->input, way == 0 ? i : mix_below(self->random, count));
        if (i == chosen && way == 2)
            append_line(self, self->other, size_min(i, self->other->lines.count - 1));
    }
}

void edits_apply_one(const struct editing *editing)
{
    static const struct {
        void (*apply)(const struct editing *editing);
        unsigned percent;
    } edits[] = {
        {edit_values, 62}, {edit_list, 22}, {edit_to_bound, 8}, {edit_line, 6}, {grow_list, 2}};
    size_t chosen = 0;
    for (uint64_t left = mix_below(editing->random, 100); left >= edits[chosen].percent; chosen++)
        left -= edits[chosen].percent;
    edits[chosen].apply(editing);
}
