#include "package/compare/comparator.h"

#include "base/mix.h"
#include "base/table.h"
#include "package/compare/token.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct place {
    uint64_t offset, line;
};

struct side {
    struct text_range *range;
    int next; /* the byte at `at`, or EOF */
    struct place at;
    uint64_t line_start;
    bool has_bom, has_token;
    unsigned trimmed;   /* oddities that are tolerated only after the last token */
    struct token token; /* the last */
};

/* A run of whitespace, as a comparison sees it. */
struct blanks {
    unsigned irregularities; /* that it does not tolerate */
    bool is_join;
    /* Hashes of the bytes that the comparison does not ignore: of all, and of those up to the first
     * line end.  They only tell one irregular run from another, so a collision could hide nothing
     * but whitespace. */
    uint64_t hash, first_hash;
    uint64_t blank_lines;         /* lines of only whitespace; CR ends a line here */
    uint64_t trailing;            /* a hash of those that end the line that it begins in */
    struct place line, next_line; /* the starts of the one that it begins in, and of the next */
    struct excerpt text;
};

static int read_window(struct text_range *range, uint64_t offset)
{
    ssize_t got =
        pread(range->fd, range->window, sizeof range->window, (off_t)(range->start + offset));
    range->window_start = offset;
    range->window_length = got > 0 ? (uint64_t)got : 0;
    range->has_failed |= got <= 0;
    return got > 0 ? (unsigned char)*range->window : EOF;
}

static void load(struct side *side)
{
    struct text_range *range = side->range;
    if (side->at.offset >= range->length)
        side->next = EOF;
    else if (side->at.offset - range->window_start < range->window_length)
        side->next = (unsigned char)range->window[side->at.offset - range->window_start];
    else
        side->next = range->bytes ? (unsigned char)range->bytes[side->at.offset]
                                  : read_window(range, side->at.offset);
    const char *respelt = range->from && side->next > 0 ? strchr(range->from, side->next) : NULL;
    side->next = respelt ? range->to[respelt - range->from] : side->next;
    range->read++;
}

static void go_to(struct side *side, struct place place)
{
    side->at = place;
    side->line_start = place.offset;
    load(side);
}

static void take(struct side *side, struct excerpt *text)
{
    excerpt_add(text, &(char){(char)side->next}, 1);
    side->at.offset++;
    if (side->next == '\n') {
        side->at.line++;
        side->line_start = side->at.offset;
    }
    load(side);
}

static struct side start(struct text_range *range)
{
    struct side side = {.range = range};
    struct excerpt head = {0};
    go_to(&side, (struct place){0, 1});
    while (head.length < UTF8_BOM_BYTES && side.next == (unsigned char)UTF8_BOM[head.length])
        take(&side, &head);
    side.has_bom = head.length == UTF8_BOM_BYTES;
    if (head.length > 0)
        go_to(&side, (struct place){side.has_bom ? UTF8_BOM_BYTES : 0, 1});
    return side;
}

static bool at_token(const struct side *side)
{
    return side->next != EOF && !is_blank((char)side->next);
}

static uint64_t fold(uint64_t hash, uint64_t value)
{
    return mix(hash + value + 1);
}

/* `run` is a hash of the whitespace before the line end. */
static void end_line(struct blanks *blanks, uint64_t run, unsigned tolerated)
{
    run = tolerated & ODD_TRAILING ? 0 : run;
    blanks->first_hash = blanks->first_hash ? blanks->first_hash : fold(0, run) | 1;
    if (run != 0 || !(tolerated & ODD_EMPTY_LINE))
        blanks->hash = fold(blanks->hash, run);
}

static struct blanks read_blanks(struct side *side, unsigned tolerated)
{
    bool has_bom = side->has_bom && !side->has_token && !(tolerated & ODD_BOM);
    struct blanks blanks = {.irregularities = has_bom ? ODD_BOM : 0,
                            .line = {has_bom ? 0 : side->line_start, side->at.line}};
    struct gap gap = {0};
    uint64_t run = 0, run_before_cr = 0;
    bool is_at_start = !side->has_token;
    excerpt_add(&blanks.text, UTF8_BOM, has_bom ? UTF8_BOM_BYTES : 0);
    for (; side->next != EOF && !at_token(side); take(side, &blanks.text)) {
        bool ends_line = side->next == '\n' || side->next == '\r';
        blanks.blank_lines += is_at_start && !ends_line;
        is_at_start = ends_line;
        gap_add(&gap, (char)side->next, side->has_token);
        if (side->next != '\n') {
            uint64_t longer = fold(run, (uint64_t)side->next);
            run_before_cr = side->next == '\r' && (tolerated & ODD_CRLF) ? run : longer;
            run = longer;
            continue;
        }
        if (!blanks.first_hash) {
            blanks.next_line = (struct place){side->at.offset + 1, side->at.line + 1};
            blanks.trailing = run_before_cr;
        }
        end_line(&blanks, run_before_cr, tolerated);
        run = run_before_cr = 0;
    }
    if (side->next != EOF) {
        blanks.blank_lines -= blanks.blank_lines > 0 && !is_at_start; /* the last was an indent */
        blanks.irregularities |=
            gap_before_token(&gap, side->has_token, &blanks.is_join) & ~tolerated;
        blanks.hash =
            fold(blanks.hash, blanks.irregularities & (ODD_INDENT | ODD_WIDE_GAP) ? run : 0);
        return blanks;
    }
    blanks.irregularities |= gap_at_end(&gap, side->has_token) & ~(tolerated | side->trimmed);
    if (!blanks.first_hash) {
        blanks.next_line = (struct place){side->at.offset, side->at.line + 1};
        blanks.trailing = run;
    }
    if ((tolerated & ODD_NO_FINAL_LF) && (run != 0 || gap.line_ends == 0))
        end_line(&blanks, run, tolerated);
    blanks.hash =
        tolerated & ODD_END ? 0 : fold(blanks.hash, tolerated & ODD_NO_FINAL_LF ? 0 : run);
    return blanks;
}

static bool blanks_differ(const struct blanks *a, const struct blanks *b,
                          const struct comparison *comparison)
{
    return a->irregularities != b->irregularities || (a->irregularities && a->hash != b->hash) ||
           (comparison->lines_matter && a->is_join != b->is_join) ||
           (comparison->last_line_matters && a->trailing != b->trailing) ||
           (comparison->blank_lines_matter && a->blank_lines != b->blank_lines);
}

static void take_token_byte(struct side *side, struct excerpt *text)
{
    token_add(&side->token, (char)side->next);
    take(side, text);
}

static bool tokens_differ(struct side *ours, struct side *theirs,
                          const struct comparison *comparison, struct difference *difference)
{
    bool differ = false, is_first = !ours->has_token;
    *difference = (struct difference){theirs->at.line, ours->at.line, at_token(theirs),
                                      at_token(ours),  {0},           {0}};
    token_start(&ours->token);
    token_start(&theirs->token);
    while (at_token(ours) || at_token(theirs)) {
        int a = at_token(ours) ? ours->next : EOF, b = at_token(theirs) ? theirs->next : EOF;
        differ |= a != b && (!comparison->ignores_case || tolower(a) != tolower(b));
        if (a != EOF)
            take_token_byte(ours, &difference->right);
        if (b != EOF)
            take_token_byte(theirs, &difference->archived);
    }
    ours->has_token = theirs->has_token = true;
    if (comparison->is_single && difference->has_archived != is_first)
        return true;
    if (!difference->has_archived || !difference->has_right)
        return differ;
    return !token_fits(&theirs->token, comparison->tokens) ||
           (differ && !tokens_are_close(&ours->token, &theirs->token, comparison));
}

/* Returns a hash that is the same for any order of the tokens.  It is salted, so no output can be
 * crafted to match.  Clears *fits at a token that breaks the rule. */
static uint64_t hash_unordered(struct text_range *range, enum token_rule rule, bool *fits)
{
    struct side side = start(range);
    struct excerpt text = {0};
    uint64_t sum = 0;
    for (read_blanks(&side, ODD_ANY); *fits && at_token(&side); read_blanks(&side, ODD_ANY)) {
        for (token_start(&side.token); at_token(&side);)
            take_token_byte(&side, &text);
        *fits = token_fits(&side.token, rule);
        size_t length = *fits ? side.token.length : 0;
        sum += mix((uint64_t)table_hash(side.token.text, length) << 32 |
                   table_hash(side.token.text, length + 1));
    }
    return sum;
}

/* Returns false at the end of the text.  Unless every byte counts, it drops the final blanks. */
static bool show_line(struct side *side, struct place place, bool is_exact, struct excerpt *text)
{
    uint64_t kept = 0;
    go_to(side, place);
    bool is_there = side->next != EOF;
    for (*text = (struct excerpt){0}; side->next != EOF && side->at.line == place.line;) {
        bool counts = is_exact || at_token(side);
        take(side, text);
        kept = counts ? text->length : kept;
    }
    text->length = kept;
    return is_there;
}

/* As many tokens as the right line has, or one if there is none. */
static bool show_tokens(struct side *side, struct place place, struct difference *difference)
{
    struct excerpt *text = &difference->archived;
    size_t tokens = 1;
    for (size_t i = 0; i < excerpt_kept(&difference->right); i++)
        tokens += difference->right.bytes[i] == ' ';
    go_to(side, place);
    for (*text = (struct excerpt){0}; tokens > 0 && side->next != EOF; tokens--) {
        excerpt_add(text, " ", text->length > 0);
        while (at_token(side))
            take(side, text);
        read_blanks(side, ODD_ANY);
    }
    return text->length > 0;
}

/* `places` are where the right line starts, and what stands in its place. */
static void show(struct side sides[2], const struct place places[2], unsigned tolerated,
                 struct difference *difference)
{
    difference->right_line = places[0].line;
    difference->line = places[1].line;
    difference->has_right = show_line(&sides[0], places[0], tolerated == 0, &difference->right);
    difference->has_archived =
        tolerated & ODD_EMPTY_LINE
            ? show_tokens(&sides[1], places[1], difference)
            : show_line(&sides[1], places[1], tolerated == 0, &difference->archived);
}

/* Moves `places` on to the line that the next tokens are in or, where lines are shown whole and
 * the blanks before them differ, to the line that those differ in. */
static void follow_lines(const struct side sides[2], const struct blanks blanks[2],
                         const struct comparison *comparison, struct place places[2])
{
    bool is_by_tokens = comparison->tolerated & ODD_EMPTY_LINE;
    bool ends_alike = blanks[0].first_hash == blanks[1].first_hash;
    bool one_ends = at_token(&sides[0]) != at_token(&sides[1]);
    bool are_to_blame = !is_by_tokens && blanks_differ(&blanks[0], &blanks[1], comparison) &&
                        !(one_ends && ends_alike && !blanks[1].irregularities);
    for (size_t i = 0; i < 2; i++) {
        if (are_to_blame)
            places[i] = ends_alike && blanks[0].first_hash ? blanks[i].next_line : blanks[i].line;
        else if (is_by_tokens ? !blanks[0].is_join : sides[i].next == EOF)
            places[i] = sides[i].at;
        else if (!is_by_tokens)
            places[i] = (struct place){sides[i].line_start, sides[i].at.line};
    }
}

/* For two texts that agree in all else, and have been read to their ends. */
static bool trailing_newlines_differ(const struct side sides[2], enum trailing_newline_rule rule,
                                     struct difference *difference)
{
    uint64_t wanted = sides[0].at.line, found = sides[1].at.line;
    bool has_too_few = rule == NEWLINES_NO_FEWER && found < wanted,
         has_too_many = rule == NEWLINES_NO_MORE && found > wanted;
    if (!has_too_few && !has_too_many)
        return false;
    uint64_t line = has_too_few ? found : wanted;
    *difference = (struct difference){
        .line = line, .right_line = line, .has_archived = has_too_many, .has_right = has_too_few};
    excerpt_add(has_too_few ? &difference->right : &difference->archived, "\n", 1);
    return true;
}

bool comparator_differs(struct text_range *right, struct text_range *found,
                        const struct comparison *comparison, bool by_line,
                        struct difference *difference)
{
    bool fits = true;
    if (comparison->is_unordered &&
        hash_unordered(right, comparison->tokens, &fits) ==
            hash_unordered(found, comparison->tokens, &fits) &&
        fits)
        return false;
    struct side sides[] = {start(right), start(found)};
    struct place places[2] = {{0, 1}, {0, 1}};
    /* A judge that trims the end of an output trims its CRs too. */
    sides[0].trimmed = sides[1].trimmed =
        comparison->tolerated & ODD_END ? comparison->only_in_answer : 0;
    do {
        struct blanks blanks[] = {read_blanks(&sides[0], comparison->tolerated),
                                  read_blanks(&sides[1], comparison->tolerated)};
        if (by_line)
            follow_lines(sides, blanks, comparison, places);
        bool has_other_token = tokens_differ(&sides[0], &sides[1], comparison, difference);
        if (!has_other_token && !blanks_differ(&blanks[0], &blanks[1], comparison))
            continue;
        if (by_line && (has_other_token || !(comparison->tolerated & ODD_EMPTY_LINE)))
            show(sides, places, comparison->tolerated, difference);
        else if (!has_other_token)
            *difference = (struct difference){blanks[1].line.line, blanks[0].line.line, true, true,
                                              blanks[1].text,      blanks[0].text};
        return true;
    } while (difference->has_right);
    return trailing_newlines_differ(sides, comparison->trailing_newlines, difference);
}

struct agreement comparator_count(struct text_range *right, struct text_range *found)
{
    struct side ours = start(right), theirs = start(found);
    struct agreement agreement = {0};
    struct difference pair;
    do {
        read_blanks(&ours, ODD_ANY);
        read_blanks(&theirs, ODD_ANY);
        if (!tokens_differ(&ours, &theirs, &(struct comparison){.ignores_case = true}, &pair) &&
            pair.has_right)
            ++*(is_digit(*pair.right.bytes) ? &agreement.numbers : &agreement.words);
    } while (pair.has_right && pair.has_archived);
    return agreement;
}

/* Hashes the next line that is not empty, without the blanks at its ends. */
static bool read_line(struct side *side, uint64_t *trimmed)
{
    struct excerpt text = {0};
    while (side->next == '\n' || side->next == '\r')
        take(side, &text);
    bool is_there = side->next != EOF;
    *trimmed = 0;
    for (uint64_t hash = 0; side->next != EOF && side->next != '\n' && side->next != '\r';
         take(side, &text)) {
        hash = hash != 0 || at_token(side) ? fold(hash, (uint64_t)side->next) : 0;
        *trimmed = at_token(side) ? hash : *trimmed;
    }
    return is_there;
}

double comparator_share_of_lines(struct text_range *right, struct text_range *found)
{
    struct side ours = start(right), theirs = start(found);
    uint64_t lines = 0, same = 0, a, b;
    for (; read_line(&ours, &a); lines++)
        same += read_line(&theirs, &b) && a == b;
    if (read_line(&theirs, &b))
        return 0;
    return lines > 0 ? (double)same / (double)lines : 1;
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
