#include "check/difference.h"

#include "base/utf8.h"
#include "text/bytes.h"

#include <string.h>

struct scanner {
    struct passage passage;
    int next; /* the byte under the scanner, or EOF */
    uint64_t line;
};

static void advance(struct scanner *scanner)
{
    scanner->line += scanner->next == '\n';
    scanner->next = scanner->passage.left > 0 ? getc_unlocked(scanner->passage.file) : EOF;
    scanner->passage.left -= scanner->passage.left > 0;
}

static void take(struct scanner *scanner, struct excerpt *text)
{
    excerpt_add(text, &(char){(char)scanner->next}, 1);
    advance(scanner);
}

/* What only begins like a byte order mark stays in `text`. */
static void skip_bom(struct scanner *scanner, struct excerpt *text)
{
    while (text->length < UTF8_BOM_BYTES && scanner->next == (unsigned char)UTF8_BOM[text->length])
        take(scanner, text);
    text->length %= UTF8_BOM_BYTES;
}

/* Returns false at the end of the text. */
static bool read_line(struct scanner *scanner, enum compare_mode mode, struct excerpt *text)
{
    uint64_t kept = text->length;
    bool found = kept > 0 || scanner->next != EOF;
    for (int byte = 0; byte != '\n' && scanner->next != EOF;) {
        byte = scanner->next;
        take(scanner, text);
        if (mode == COMPARE_EXACT || !is_blank((char)byte))
            kept = text->length;
    }
    text->length = kept;
    return found;
}

static void skip_blanks(struct scanner *scanner)
{
    while (scanner->next != EOF && is_blank((char)scanner->next))
        advance(scanner);
}

/* Reads as many tokens as the right line has, and one if it has ended. */
static bool read_tokens(struct scanner *scanner, struct difference *found)
{
    struct excerpt *text = &found->archived;
    bool two = memchr(found->right.bytes, ' ', excerpt_kept(&found->right));
    if (text->length == 0)
        skip_blanks(scanner);
    found->line = scanner->line;
    for (int token = 0; token <= two; token++) {
        if (token > 0) {
            skip_blanks(scanner);
            excerpt_add(text, " ", scanner->next != EOF);
        }
        while (scanner->next != EOF && !is_blank((char)scanner->next))
            take(scanner, text);
    }
    return text->length > 0;
}

static bool is_accepted(const struct difference *found, enum compare_mode mode)
{
    if (!found->has_right)
        return mode == COMPARE_LINES && found->archived.length == 0;
    return found->archived.length == found->right.length &&
           memcmp(found->archived.bytes, found->right.bytes, excerpt_kept(&found->right)) == 0;
}

bool difference_find(struct passage right, struct passage archived, enum compare_mode mode,
                     struct difference *difference)
{
    struct scanner ours = {right, 0, 1}, theirs = {archived, 0, 1};
    advance(&ours);
    advance(&theirs);
    for (uint64_t query = 1;; query++) {
        *difference = (struct difference){.line = theirs.line, .query = query};
        if (query == 1 && mode != COMPARE_EXACT)
            skip_bom(&theirs, &difference->archived);
        difference->has_right = read_line(&ours, mode, &difference->right);
        if (right.first_letter && difference->has_right && !is_digit(*difference->right.bytes))
            *difference->right.bytes = right.first_letter;
        difference->has_archived = mode == COMPARE_TOKENS
                                       ? read_tokens(&theirs, difference)
                                       : read_line(&theirs, mode, &difference->archived);
        if (!difference->has_right && !difference->has_archived)
            return false;
        if (!is_accepted(difference, mode))
            return true;
    }
}
