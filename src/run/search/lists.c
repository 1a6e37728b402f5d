#include "run/search/lists.h"

#include "base/memory.h"

#include <stdlib.h>

enum { COUNT_LIMIT = 100, HEADER_WIDTH = 6, NEAR_BLOCKS = 4 };

/* How a line holds the items of a list. */
struct row {
    uint32_t first_token;
    uint32_t count;      /* of items; 0 if it holds none */
    bool has_characters; /* the items are those of one token */
};

static struct row row_of(const struct tokens *input, struct list list, uint32_t index)
{
    const struct line *line = line_at(input, index);
    uint32_t end = line->first + line->width,
             first = list.count_token >= line->first ? list.count_token + 1 : line->first;
    if (index < list.first_row || index >= list.end_row || first >= end)
        return (struct row){0};
    if (end - first == 1 && list.length > 1 && token_at(input, first)->length == list.length)
        return (struct row){first, list.length, true};
    bool fits = end - first == list.length || (end - first + 1 == list.length && list.length > 3);
    return (struct row){first, fits ? end - first : 0, false};
}

/* Adds up to three guesses with these lines: without rows, with the first adjacent rows, and with
 * all. */
static void add_guesses(const struct tokens *input, struct list list, struct vector *lists)
{
    uint32_t own = token_at(input, list.count_token)->line, end = (uint32_t)input->lines.count;
    if (list.line_count > 0)
        vector_add(lists, &list, sizeof list);
    list.first_row = own;
    list.end_row = end;
    uint32_t first = own, last;
    while (first < end && row_of(input, list, first).count == 0)
        first++;
    if (first == end)
        return;
    struct list all = list;
    for (last = first; last < end && row_of(input, all, last).count > 0;)
        last++;
    list.end_row = first == own ? own + 1 : last;
    vector_add(lists, &list, sizeof list);
    for (last = list.end_row; last < end && row_of(input, all, last).count == 0;)
        last++;
    if (last < end)
        vector_add(lists, &all, sizeof all);
}

/* The lines may follow the count at once, be one of the next blocks, or end the input. */
static void add_lists_of_lines(const struct tokens *input, struct list list, struct vector *lists)
{
    uint32_t next = token_at(input, list.count_token)->line + 1, end = (uint32_t)input->lines.count;
    bool has_last = false;
    if (list.line_count == 0 || next + list.line_count > end)
        return;
    list.first_line = next;
    for (size_t i = 0; i < NEAR_BLOCKS && list.first_line + list.line_count <= end; i++) {
        uint32_t block_end = line_at(input, list.first_line)->block_end,
                 own_end = list.first_line + list.line_count;
        if (own_end == block_end ||
            (i == 0 && (own_end < block_end || list.line_count == list.length))) {
            add_guesses(input, list, lists);
            has_last |= own_end == end;
        }
        list.first_line = block_end;
    }
    list.first_line = end - list.line_count;
    if (!has_last && (next == 1 || list.first_line == next))
        add_guesses(input, list, lists);
}

/* A count stands in a short line that is not amid others like it, or starts the row that it counts.
 */
static bool may_be_count(const struct tokens *input, size_t index)
{
    const struct token *token = token_at(input, index);
    const struct line *line = line_at(input, token->line);
    int64_t value = token_count(input, index);
    if (value < 1 || value > (int64_t)input->length)
        return false;
    return (index == line->first && value == line->width - 1) ||
           (line->width <= HEADER_WIDTH &&
            (token->line == line->block_first || token->line + 1 == line->block_end));
}

struct vector lists_find(const struct tokens *input)
{
    struct vector lists = {0};
    for (uint32_t i = 0, counts = 0; i < input->tokens.count && counts < COUNT_LIMIT; i++) {
        if (!may_be_count(input, i))
            continue;
        counts++;
        struct list list = {.count_token = i, .length = (uint32_t)token_count(input, i)};
        add_guesses(input, list, &lists);
        for (uint32_t fewer = 0; fewer <= 1; fewer++) {
            list.line_count = list.length - fewer;
            add_lists_of_lines(input, list, &lists);
        }
    }
    return lists;
}

struct list_writer {
    const struct tokens *input;
    struct list list;
    const uint32_t *picks;
    size_t count;
    uint32_t *ranks; /* by old value, up to the list's length; or NULL */
    bool is_marking; /* the first of two passes only notes in `ranks` which values occur */
    struct buffer *out;
};

/* Where there is one item fewer, the first pick has none. */
static uint32_t pick_of(const struct list_writer *self, size_t index, uint32_t old_count)
{
    uint32_t fewer = self->list.length - old_count, pick = self->picks[index + fewer];
    return pick >= fewer ? pick - fewer : 0;
}

static void write_token(struct list_writer *self, size_t index, bool may_be_index)
{
    int64_t value = self->ranks && may_be_index ? token_count(self->input, index) : -1;
    bool is_index = value >= 0 && value <= self->list.length;
    if (is_index && self->is_marking)
        self->ranks[value] = 1;
    if (index == self->list.count_token)
        number_append(self->out, (struct number){(int64_t)self->count, 0});
    else if (is_index)
        number_append(self->out, (struct number){self->ranks[value], 0});
    else
        buffer_append(self->out, token_text(self->input, index),
                      token_at(self->input, index)->length);
}

static void write_row(struct list_writer *self, struct row row)
{
    for (size_t i = 0; i + (self->list.length - row.count) < self->count; i++) {
        uint32_t pick = pick_of(self, i, row.count);
        if (row.has_characters) {
            buffer_append(self->out, token_text(self->input, row.first_token) + pick, 1);
            continue;
        }
        if (i > 0)
            buffer_append(self->out, " ", 1);
        write_token(self, row.first_token + pick, true);
    }
}

/* In an item that is a line, only the first two tokens can be the ends of an edge. */
static void write_line(struct list_writer *self, uint32_t index, bool is_item)
{
    const struct line *line = line_at(self->input, index);
    struct row row = row_of(self->input, self->list, index);
    size_t done = line->start;
    for (uint32_t i = line->first; i < line->first + line->width; i++) {
        buffer_append(self->out, self->input->bytes + done, token_at(self->input, i)->start - done);
        if (row.count > 0 && i == row.first_token) {
            write_row(self, row);
            i = line->first + line->width - 1;
        } else {
            write_token(self, i, is_item && i < line->first + 2);
        }
        done = token_at(self->input, i)->start + token_at(self->input, i)->length;
    }
    buffer_append(self->out, self->input->bytes + done, line->end - done);
}

static void write_all(struct list_writer *self)
{
    struct list list = self->list;
    self->out->length = 0;
    for (uint32_t line = 0; line < self->input->lines.count && self->out->length <= EDITED_BYTES;
         line++) {
        if (list.line_count == 0 || line != list.first_line) {
            write_line(self, line, false);
            continue;
        }
        for (size_t i = 0;
             i + (list.length - list.line_count) < self->count && self->out->length <= EDITED_BYTES;
             i++)
            write_line(self, list.first_line + pick_of(self, i, list.line_count), true);
        line += list.line_count - 1;
    }
}

void list_rewrite(const struct tokens *input, struct list list, const uint32_t *picks, size_t count,
                  bool renumbers, struct buffer *out)
{
    struct list_writer self = {input, list, picks, count, .out = out};
    if (renumbers) {
        self.ranks = xcalloc(list.length + 1, sizeof *self.ranks);
        self.is_marking = true;
        write_all(&self);
        self.is_marking = false;
        /* Indexes start at 0 if that occurs, or if the length does not. */
        for (uint32_t value = 0, rank = self.ranks[0] ? 0 : 1; value <= list.length; value++)
            self.ranks[value] = self.ranks[value] ? rank++ : 0;
    }
    write_all(&self);
    free(self.ranks);
}
