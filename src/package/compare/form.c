/* The tokens are hashed with one LF for each gap between them. */
#include "package/compare/form.h"

#include "base/array.h"
#include "base/mix.h"
#include "pipeline/solve/kernels/kernel.h"

#include <string.h>

enum { STEP_BLOCKS = 128, STEP_BYTES = STEP_BLOCKS * KERNEL_BLOCK, SHORT_COPY = 16 };

/* The tokens of one step, with room for a gap before them and a block of padding after. */
struct step {
    char *end;
    char text[1 + STEP_BYTES + KERNEL_BLOCK];
};

void form_start(struct form_builder *builder)
{
    *builder = (struct form_builder){0};
    fingerprint_start(&builder->hash);
    builder->salt = fingerprint_of("", 0).low;
}

/* Sums of these stand for sets of places. */
static uint64_t hash_place(const struct form_builder *builder, uint64_t place)
{
    return mix(place * MIX_STEP + builder->salt);
}

static bool is_capital(char byte)
{
    return (unsigned char)(byte - 'A') < 26;
}

static bool is_letter(char byte)
{
    return is_capital((char)(byte & ~0x20));
}

/* A whole block at a time is a shape that compilers vectorise. */
static bool block_has_capital(const char *block)
{
    unsigned char found = 0;
    for (size_t i = 0; i < KERNEL_BLOCK; i++)
        found |= is_capital(block[i]);
    return found;
}

static bool block_has_letter(const char *block)
{
    unsigned char found = 0;
    for (size_t i = 0; i < KERNEL_BLOCK; i++)
        found |= is_letter(block[i]);
    return found;
}

static void fold_block(struct form_builder *builder, char *block, uint64_t place)
{
    struct form *form = &builder->form;
    /* The places are gathered without a branch, which would often be mispredicted. */
    uint8_t places[KERNEL_BLOCK];
    size_t count = 0;
    for (size_t i = 0; i < KERNEL_BLOCK; i++) {
        places[count] = (uint8_t)i;
        count += is_capital(block[i]);
    }
    for (size_t i = 0; i < count; i++) {
        form->spelling.capital_letters |= 1U << (block[places[i]] - 'A');
        form->capital_places += hash_place(builder, place + places[i]);
        block[places[i]] |= 0x20;
    }
    form->spelling.capitals += (uint32_t)count;
}

static void fold_and_hash(struct form_builder *builder, struct step *step)
{
    struct spelling *spelling = &builder->form.spelling;
    size_t length = (size_t)(step->end - step->text);
    memset(step->end, 0, KERNEL_BLOCK);
    for (size_t at = 0; at < length; at += KERNEL_BLOCK) {
        char *block = step->text + at;
        if (!spelling->first_letter && block_has_letter(block)) {
            const char *letter = block;
            while (!is_letter(*letter))
                letter++;
            spelling->first_letter = *letter;
        }
        if (block_has_capital(block))
            fold_block(builder, block, builder->hashed + at);
    }

    fingerprint_add(&builder->hash, step->text, length);
    builder->hashed += length;
}

/* Called before the bytes of a token. */
static void close_gap(struct form_builder *builder, struct step *step)
{
    struct gap *gap = &builder->gap;
    bool is_join;
    builder->form.irregularities |= (uint16_t)gap_before_token(gap, builder->has_token, &is_join);
    if (is_join)
        builder->form.joins +=
            hash_place(builder, builder->hashed + (size_t)(step->end - step->text));
    if (builder->has_token && (gap->line_ends > 0 || gap->blanks))
        *step->end++ = '\n';
    builder->has_token = true;
    *gap = (struct gap){0};
}

/* Copies text that needs no change.  With CRLF that is one token at a time, and a copy of fixed
 * size is then much the faster. */
static void put_run(struct form_builder *builder, const char *run, const char *stop,
                    const char *end, struct step *step)
{
    size_t length = (size_t)(stop - run);
    if (length == 0)
        return;
    close_gap(builder, step);
    if (length <= SHORT_COPY && end - run >= SHORT_COPY)
        memcpy(step->end, run, SHORT_COPY);
    else
        memcpy(step->end, run, length);
    step->end += length;
}

/* Visits only the blanks that need a change: all but an LF between two tokens. */
static void squeeze(struct form_builder *builder, const char *text, size_t length,
                    struct step *step)
{
    uint64_t blanks[STEP_BLOCKS + 1], newlines[STEP_BLOCKS + 1];
    size_t whole = length / KERNEL_BLOCK, rest = length % KERNEL_BLOCK;
    char tail[KERNEL_BLOCK];
    memset(tail, ' ', sizeof tail);
    memcpy(tail, text + length - rest, rest);
    kernel->classify(text, whole, blanks, newlines);
    kernel->classify(tail, 1, blanks + whole, newlines + whole);

    const char *run = text, *end = text + length;
    for (size_t block = 0; block <= whole; block++) {
        uint64_t before = blanks[block] << 1 | (block > 0 ? blanks[block - 1] >> 63 : 1);
        uint64_t after = blanks[block] >> 1 | (block < whole ? blanks[block + 1] << 63 : 0);
        uint64_t odd = blanks[block] & (~newlines[block] | before | after);
        if (block == whole)
            odd &= (UINT64_C(1) << rest) - 1;
        for (; odd; odd &= odd - 1) {
            const char *blank = text + block * KERNEL_BLOCK + __builtin_ctzll(odd);
            put_run(builder, run, blank, end, step);
            gap_add(&builder->gap, *blank, builder->has_token);
            run = blank + 1;
        }
    }
    put_run(builder, run, end, end, step);
}

static void add_past_bom(struct form_builder *builder, const char *text, size_t length)
{
    struct step step;
    for (size_t taken; length > 0; text += taken, length -= taken) {
        taken = size_min(length, STEP_BYTES);
        step.end = step.text;
        squeeze(builder, text, taken, &step);
        fold_and_hash(builder, &step);
    }
}

/* What only began like a byte order mark is text after all. */
static void end_bom(struct form_builder *builder)
{
    if (builder->bom.seen == UTF8_BOM_BYTES)
        builder->form.irregularities |= ODD_BOM;
    else
        add_past_bom(builder, UTF8_BOM, builder->bom.seen);
}

void form_add(struct form_builder *builder, const char *text, size_t length)
{
    size_t taken = 0;
    if (!builder->bom.settled) {
        taken = bom_take(&builder->bom, text, length);
        if (builder->bom.settled)
            end_bom(builder);
    }
    add_past_bom(builder, text + taken, length - taken);
}

struct form form_finish(struct form_builder *builder)
{
    if (!builder->bom.settled)
        end_bom(builder);
    builder->form.irregularities |= (uint16_t)gap_at_end(&builder->gap, builder->has_token);
    builder->form.tokens = fingerprint_finish(&builder->hash);
    return builder->form;
}
