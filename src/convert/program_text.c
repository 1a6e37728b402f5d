#include "convert/program_text.h"

#include "base/array.h"
#include "base/path.h"
#include "package/formats/packages.h"

#include <ctype.h>

/* A longer source is not searched, and is assumed to do anything. */
enum { SEARCHED_BYTES = 4 << 20 };

/* The words that a program needs in order to give a score under each name, with | between them. */
static const struct {
    const char *name, *words;
} score_words[] = {
    {TESTLIB_POINTS_WORDS, "quitp|_points|\"points|'points|echo points"},
    {TESTLIB_PARTIAL_WORDS, "_pc|partially"},
    {"partial ", "partial "},
    {HYDRO_SCORE_WORD, HYDRO_SCORE_WORD "|\\n" HYDRO_SCORE_WORD},
    {"score.txt", "score.txt|\"score\"|'score'|CheckerResult("},
    {"score_multiplier.txt", "score_multiplier"},
};

/* Whether a word that begins at `at` only continues a name, such as max_points or sys.exit. */
static bool continues_name(const char *text, const char *at)
{
    bool is_name = isalpha((unsigned char)*at) || *at == '_';
    return is_name && at > text && (isalnum((unsigned char)at[-1]) || strchr("_.", at[-1]));
}

/* Whether the text has any of the words, which have | between them.  NULL stands for a text that
 * was not searched. */
static bool mentions(const char *text, const char *words)
{
    if (!text)
        return true;
    const char *end = text + strlen(text);
    for (size_t length; *words; words += length + (words[length] == '|')) {
        length = strcspn(words, "|");
        for (const char *at = text; (at = memmem(at, (size_t)(end - at), words, length)); at++)
            if (!continues_name(text, at))
                return true;
    }
    return false;
}

static bool may_use_source(const char *text, const struct score_source *source)
{
    for (size_t i = 0; source->name && i < COUNT_OF(score_words); i++)
        if (strcmp(source->name, score_words[i].name) == 0)
            return source->missing == MISSING_IS_ERROR || mentions(text, score_words[i].words);
    return true;
}

static void search_text(struct program_traits *traits, const struct protocol *protocol,
                        const char *text)
{
    const struct score_rule *rule = &score_rules[protocol->points];
    for (size_t i = 0; rule->sources[i].place != SCORE_NOWHERE; i++)
        if (may_use_source(text, &rule->sources[i]))
            traits->score_sources |= 1U << i;
    traits->uses_testlib |= text && strstr(text, TESTLIB_NAME);
    traits->may_write_output |= mentions(text, "tout|[2]|$2|${2|ParamStr(2|paramstr(2|[1:");
    traits->may_read_stdin |=
        mentions(text, "stdin|sys.stdin|System.in|cin|scanf|getchar|gets|read|input(");
    traits->may_call_exit |= mentions(text, "exit(|exit (|quit(");
    traits->may_set_status |=
        rule->reads_words && mentions(text, HYDRO_STATUS_WORD "|\\n" HYDRO_STATUS_WORD);
    traits->may_use_context |=
        protocol->gets_context && mentions(text, "batch|case|execution_time|submission_");
}

void program_text_search(struct draft_program *program, const struct source_file *file,
                         struct error *error)
{
    const struct protocol *protocol = program->program->protocol;
    const char *name = path_base(file->name);
    if (!protocol || strcmp(name, TESTLIB_NAME) == 0 ||
        strncmp(name, DMOJ_DRIVER_STEM, strlen(DMOJ_DRIVER_STEM)) == 0)
        return;

    struct buffer text = {0};
    if (file->blob.length > SEARCHED_BYTES)
        search_text(&program->traits, protocol, NULL);
    else if (blob_load(file->blob, &text, error))
        search_text(&program->traits, protocol, text.bytes);
    buffer_free(&text);
}
