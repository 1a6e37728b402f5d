/* The normal form is the tokens, with one byte for each gap between them.  A right answer has only
 * single spaces and single LFs, so all gaps that no right answer has can share one byte. */
#include "check/normal.h"

#include "base/array.h"
#include "base/utf8.h"
#include "text/kernel.h"

#include <string.h>

enum { STEP_BLOCKS = 128, STEP_BYTES = STEP_BLOCKS * KERNEL_BLOCK, SHORT_COPY = 16 };

void normal_start(struct normal *normal, enum compare_mode mode)
{
    *normal = (struct normal){.mode = mode, .bom.settled = mode == COMPARE_EXACT};
    sha256_start(&normal->hash);
}

/* The text is followed by a block of spare room, so that the loop has a shape that compilers
 * vectorise. */
static void fold_and_hash(struct normal *normal, char *text, size_t length)
{
    const char *capital = memchr(text, 'L', length), *small = memchr(text, 'l', length);
    if (capital && !normal->spelling && (!small || capital < small))
        normal->spelling = SPELT_CAPITAL_FIRST;
    normal->spelling |= (capital ? SPELT_CAPITAL : 0) | (small ? SPELT_SMALL : 0);
    if (capital) {
        memset(text + length, 0, KERNEL_BLOCK);
        for (char *block = text; block < text + length; block += KERNEL_BLOCK)
            for (size_t i = 0; i < KERNEL_BLOCK; i++)
                block[i] = (char)(block[i] == 'L' ? 'l' : block[i]);
    }
    sha256_add(&normal->hash, text, length);
}

static enum gap widen(enum gap gap, char blank)
{
    if (gap >= GAP_LINE_END)
        return GAP_MORE;
    if (blank == '\n')
        return GAP_LINE_END;
    return gap == GAP_NONE && blank == ' ' ? GAP_SPACE : GAP_BLANKS;
}

static char *put_gap(struct normal *normal, char *out)
{
    static const char by_lines[] = {
        [GAP_SPACE] = ' ', [GAP_BLANKS] = '\t', [GAP_LINE_END] = '\n', [GAP_MORE] = '\t'};
    if (normal->gap != GAP_NONE && normal->mode == COMPARE_LINES)
        *out++ = by_lines[normal->has_token ? normal->gap : GAP_MORE];
    else if (normal->gap != GAP_NONE && normal->has_token)
        *out++ = '\n';
    normal->gap = GAP_NONE;
    normal->has_token = true;
    return out;
}

/* Copies text that is already in normal form.  With CRLF that is one token at a time, and a copy of
 * fixed size is then much the faster. */
static char *put_run(struct normal *normal, const char *run, const char *stop, const char *end,
                     char *out)
{
    size_t length = (size_t)(stop - run);
    if (length == 0)
        return out;
    out = put_gap(normal, out);
    if (length <= SHORT_COPY && end - run >= SHORT_COPY)
        memcpy(out, run, SHORT_COPY);
    else
        memcpy(out, run, length);
    return out + length;
}

/* Visits only the blanks that need a change: all but an LF between two tokens. */
static char *squeeze(struct normal *normal, const char *text, size_t length, char *out)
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
            out = put_run(normal, run, blank, end, out);
            normal->gap = widen(normal->gap, *blank);
            run = blank + 1;
        }
    }
    return put_run(normal, run, end, end, out);
}

static void add_past_bom(struct normal *normal, const char *text, size_t length)
{
    char form[1 + STEP_BYTES + KERNEL_BLOCK];
    for (size_t step; length > 0; text += step, length -= step) {
        step = size_min(length, STEP_BYTES);
        char *end = normal->mode == COMPARE_EXACT ? mempcpy(form, text, step)
                                                  : squeeze(normal, text, step, form);
        fold_and_hash(normal, form, (size_t)(end - form));
    }
}

/* What only began like a byte order mark is text after all. */
static void end_bom(struct normal *normal)
{
    add_past_bom(normal, UTF8_BOM, normal->bom.seen % UTF8_BOM_BYTES);
}

void normal_add(struct normal *normal, const char *text, size_t length)
{
    size_t taken = 0;
    if (!normal->bom.settled) {
        taken = bom_take(&normal->bom, text, length);
        if (normal->bom.settled)
            end_bom(normal);
    }
    add_past_bom(normal, text + taken, length - taken);
}

struct digest normal_finish(struct normal *normal)
{
    if (!normal->bom.settled)
        end_bom(normal);
    return sha256_finish(&normal->hash);
}
