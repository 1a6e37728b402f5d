#include "check/difference.h"

#include "base/utf8.h"
#include "text/bytes.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum unit { BY_TOKENS, BY_LINES, BY_BYTES };

struct scanner {
    struct passage *passage;
    int next; /* the byte under the scanner, or EOF */
    uint64_t line;
};

static enum unit unit_of(const struct comparison *comparison)
{
    if (comparison->tolerated == 0)
        return BY_BYTES;
    return comparison->tolerated & ODD_EMPTY_LINE ? BY_TOKENS : BY_LINES;
}

static void advance(struct scanner *scanner)
{
    struct passage *passage = scanner->passage;
    scanner->line += scanner->next == '\n';
    scanner->next = passage->left > 0 ? getc_unlocked(passage->file) : EOF;
    passage->left -= passage->left > 0;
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
static bool read_line(struct scanner *scanner, enum unit unit, struct excerpt *text)
{
    uint64_t kept = text->length;
    bool found = kept > 0 || scanner->next != EOF;
    for (int byte = 0; byte != '\n' && scanner->next != EOF;) {
        byte = scanner->next;
        take(scanner, text);
        if (unit == BY_BYTES || !is_blank((char)byte))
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
    size_t tokens = 1;
    for (size_t i = 0; i < excerpt_kept(&found->right); i++)
        tokens += found->right.bytes[i] == ' ';
    if (text->length == 0)
        skip_blanks(scanner);
    found->line = scanner->line;
    for (size_t token = 0; token < tokens; token++) {
        if (token > 0) {
            skip_blanks(scanner);
            excerpt_add(text, " ", scanner->next != EOF);
        }
        while (scanner->next != EOF && !is_blank((char)scanner->next))
            take(scanner, text);
    }
    return text->length > 0;
}

static void respell(struct excerpt *line, struct respelling respelling)
{
    size_t length = respelling.from ? strlen(respelling.from) : 0;
    if (length > 0 && excerpt_kept(line) >= length &&
        memcmp(line->bytes, respelling.from, length) == 0)
        memcpy(line->bytes, respelling.to, length);
}

static bool is_accepted(const struct difference *found, const struct comparison *comparison)
{
    if (!found->has_right)
        return unit_of(comparison) == BY_LINES && found->archived.length == 0;
    if (found->archived.length != found->right.length)
        return false;
    size_t length = excerpt_kept(&found->right);
    if (comparison->ignores_case)
        return strncasecmp(found->archived.bytes, found->right.bytes, length) == 0;
    return memcmp(found->archived.bytes, found->right.bytes, length) == 0;
}

bool difference_find(struct passage *right, struct passage *archived, struct respelling respelling,
                     const struct comparison *comparison, struct difference *difference)
{
    enum unit unit = unit_of(comparison);
    struct scanner ours = {right, 0, 1}, theirs = {archived, 0, 1};
    advance(&ours);
    advance(&theirs);
    for (uint64_t line = 1;; line++) {
        *difference = (struct difference){.line = theirs.line, .right_line = line};
        if (line == 1 && unit != BY_BYTES)
            skip_bom(&theirs, &difference->archived);
        difference->has_right = read_line(&ours, unit, &difference->right);
        respell(&difference->right, respelling);
        difference->has_archived = unit == BY_TOKENS
                                       ? read_tokens(&theirs, difference)
                                       : read_line(&theirs, unit, &difference->archived);
        if (!difference->has_right && !difference->has_archived)
            return false;
        if (!is_accepted(difference, comparison))
            return true;
    }
}

struct agreement difference_count(struct passage *right, struct passage *archived)
{
    struct scanner ours = {right, 0, 1}, theirs = {archived, 0, 1};
    struct agreement agreement = {0};
    struct difference pair = {0};
    advance(&ours);
    advance(&theirs);
    skip_bom(&theirs, &pair.archived);
    for (; read_line(&ours, BY_TOKENS, &pair.right) && read_tokens(&theirs, &pair);
         pair.right.length = pair.archived.length = 0) {
        pair.has_right = true;
        if (is_accepted(&pair, &(struct comparison){.ignores_case = true}))
            ++*(is_digit(*pair.right.bytes) ? &agreement.numbers : &agreement.words);
    }
    return agreement;
}

uint64_t difference_query(const struct difference *difference, const struct problem *problem)
{
    return difference->has_right && problem && problem->answer ? difference->right_line : 0;
}

const char *difference_text(const struct difference *difference, const struct problem *problem,
                            char text[DIFFERENCE_TEXT_BYTES])
{
    char query[64] = "", archived[EXCERPT_TEXT_BYTES], right[EXCERPT_TEXT_BYTES];
    if (problem && difference_query(difference, problem) > 0)
        snprintf(query, sizeof query, " to %s %" PRIu64, problem->item, difference->right_line);
    excerpt_text(&difference->archived, archived);
    excerpt_text(&difference->right, right);
    bool has_nul = memchr(difference->archived.bytes, '\0', excerpt_kept(&difference->archived));
    const char *hint = has_nul ? UTF16_ADVICE : "";
    if (!difference->has_archived)
        snprintf(text, DIFFERENCE_TEXT_BYTES,
                 "wrong answer%s: expected \"%s\", found the end of the file", query, right);
    else if (!difference->has_right)
        snprintf(text, DIFFERENCE_TEXT_BYTES,
                 "wrong answer: expected the end of the file, found \"%s\"%s", archived, hint);
    else
        snprintf(text, DIFFERENCE_TEXT_BYTES, "wrong answer%s: expected \"%s\", found \"%s\"%s",
                 query, right, archived, hint);
    return text;
}
