#include "run/search/edits.h"

#include "base/array.h"
#include "base/memory.h"
#include "run/search/bisection.h"
#include "run/search/lists.h"
#include "run/search/value_edits.h"

#include <stdlib.h>

enum { FEW_ITEMS = 12 };

static bool choose_list(const struct editing *self, struct list *list)
{
    struct vector lists = lists_find(self->input);
    bool has_list = lists.count > 0;
    /* The first counts of an input are the likeliest to be real. */
    if (has_list) {
        size_t index = editing_below(self, 1 + editing_below(self, lists.count));
        *list = ((const struct list *)lists.items)[index];
    }
    vector_free(&lists);
    return has_list;
}

/* Which old items a new list gets. */
enum picking {
    PICK_IN_ORDER, /* from the first on, starting again at the end */
    PICK_PART,     /* the same, from a random one on */
    PICK_REVERSED,
    PICK_SHUFFLED,
    PICK_ANY, /* a random one for each place */
    PICK_ONE, /* the same one for all places */
    PICK_WITHOUT_ONE,
    PICK_WITH_COPY, /* all, and one of them twice */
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
        return (uint32_t)editing_below(self, length);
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
             chosen = (uint32_t)editing_below(self, list.length);
    for (uint32_t i = 0; i < count; i++) {
        size_t place = picking == PICK_SHUFFLED ? editing_below(self, i + 1) : i;
        picks[i] = picks[place];
        picks[place] = pick(self, picking, i, chosen, list.length);
    }
    list_rewrite(self->input, list, picks, count, renumbers, self->out);
    free(picks);
}

static size_t choose_length(const struct editing *self, enum picking picking, size_t old)
{
    switch (picking) {
    case PICK_WITHOUT_ONE:
        return old - 1;
    case PICK_WITH_COPY:
        return old + 1;
    case PICK_REVERSED:
    case PICK_SHUFFLED:
        return old;
    default:
        return 1 + editing_below(self, editing_once_in(self, 4) ? 3 * old : FEW_ITEMS);
    }
}

static void edit_list(const struct editing *self)
{
    struct list list;
    if (!choose_list(self, &list)) {
        edit_values(self);
        return;
    }
    enum picking picking = (enum picking)editing_below(self, PICKINGS);
    size_t count = choose_length(self, picking, list.length);
    write_list(self, list, picking, count, count < list.length && !editing_once_in(self, 2));
}

void edits_shorten_list(const struct editing *editing)
{
    struct list list;
    if (!choose_list(editing, &list) || list.length <= FEW_ITEMS)
        return;
    bool renumbers = !editing_once_in(editing, 2);
    size_t count = 1 + editing_below(editing, FEW_ITEMS);
    enum picking picking = editing_once_in(editing, 2) ? PICK_PART : PICK_IN_ORDER;
    write_list(editing, list, picking, count, renumbers);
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
    struct growing growing = {self, .picking = editing_once_in(self, 2) ? PICK_ONE : PICK_IN_ORDER};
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

enum line_change { LINE_REPEATED, LINE_FROM_INPUT, LINE_FROM_OTHER, LINE_DELETED, LINE_CHANGES };

/* Deletes, repeats or replaces a line, for formats that have no counts. */
static void edit_line(const struct editing *self)
{
    size_t count = self->input->lines.count, chosen = editing_below(self, count);
    enum line_change change = (enum line_change)editing_below(self, LINE_CHANGES);
    for (size_t i = 0; i < count; i++) {
        if (i != chosen) {
            append_line(self, self->input, i);
        } else if (change == LINE_REPEATED) {
            append_line(self, self->input, i);
            append_line(self, self->input, i);
        } else if (change == LINE_FROM_INPUT) {
            append_line(self, self->input, editing_below(self, count));
        } else if (change == LINE_FROM_OTHER) {
            append_line(self, self->other, size_min(i, self->other->lines.count - 1));
        }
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
    for (uint64_t left = editing_below(editing, 100); left >= edits[chosen].percent; chosen++)
        left -= edits[chosen].percent;
    edits[chosen].apply(editing);
}
