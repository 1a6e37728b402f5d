#include "engine/baseline.h"

#include "base/escape.h"
#include "base/file.h"
#include "base/utf8.h"
#include "base/words.h"
#include "pipeline/read/stream/sink.h"
#include "pipeline/write/result.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT_NAME "luckypipe-baseline"
#define FORMAT_VERSION "1"

#define WHITESPACE " \t\r"

/* Returns a name as a line has it, without quotes.  The caller frees it.  A "#" at its start would
 * begin a comment. */
static char *escaped(const char *name)
{
    struct printing text;
    printing_open(&text);
    if (*name == '#')
        fputs("./", text.out);
    escape_print(text.out, ESCAPE_TEXT, name);
    printing_close(&text);
    return text.text;
}

/* Returns the text of a finding's line.  The caller frees it. */
static char *text_of(struct finding_key key)
{
    const char *words[] = {key.source, key.file, key.is_warning ? "warning" : "failure", key.kind};
    struct buffer line = {0};
    for (size_t i = key.source ? 0 : 1; i < 4; i++) {
        char *word = escaped(words[i]);
        words_quote(&line, word);
        free(word);
    }
    buffer_append(&line, "", 1);
    char *text = xstrdup(line.bytes + 1);
    buffer_free(&line);
    return text;
}

static struct baseline_line *find_text(const struct baseline *baseline, const char *text)
{
    struct table_search search = table_search(&baseline->by_text, table_hash(text, strlen(text)));
    for (uint32_t index; (index = table_next(&search)) != TABLE_ABSENT;)
        if (strcmp(baseline_line_at(baseline, index)->text, text) == 0)
            return baseline_line_at(baseline, index);
    return NULL;
}

struct baseline_line *baseline_find(const struct baseline *baseline, struct finding_key key)
{
    if (baseline->lines.count == 0)
        return NULL;
    char *text = text_of(key);
    struct baseline_line *line = find_text(baseline, text);
    free(text);
    return line;
}

static const char *keep_name(struct baseline *baseline, const char *name)
{
    if (!name)
        return NULL;
    char *text = escaped(name);
    const char *copy = arena_copy(&baseline->texts, text);
    free(text);
    return copy;
}

struct baseline_line *baseline_add(struct baseline *baseline, struct finding_key key)
{
    char *text = text_of(key);
    struct baseline_line *line = find_text(baseline, text);
    if (!line) {
        struct baseline_line added = {.text = arena_copy(&baseline->texts, text),
                                      .source = keep_name(baseline, key.source),
                                      .file = keep_name(baseline, key.file),
                                      .comments = "",
                                      .remark = ""};
        table_add(&baseline->by_text, table_hash(text, strlen(text)),
                  (uint32_t)baseline->lines.count);
        vector_add(&baseline->lines, &added, sizeof added);
        line = baseline_line_at(baseline, baseline->lines.count - 1);
    }
    free(text);
    return line;
}

struct reader {
    struct baseline *baseline;
    uint64_t number; /* of the line */
    struct error *error;
};

/* Adds the finding in `text`, and returns its line; or NULL if the text is not a finding. */
static struct baseline_line *add_text(struct baseline *baseline, const char *text)
{
    struct strings words = {0};
    struct baseline_line *line = NULL;
    words_split(text, &words);
    if (words.count == 3 || words.count == 4) {
        char **last = words.items + words.count - 3;
        struct finding_key key = {words.count == 4 ? words.items[0] : NULL, last[0],
                                  strcmp(last[1], "warning") == 0, last[2]};
        if ((key.is_warning || strcmp(last[1], "failure") == 0) && *key.kind != '#')
            line = baseline_add(baseline, key);
    }
    strings_free(&words);
    return line;
}

/* Returns where the comment at the end of a line starts, with the whitespace before it. */
static char *find_remark(char *text)
{
    char quote = '\0', *after_word = text;
    for (char *at = text; *at && (quote || *at != '#' || at == after_word); at++) {
        if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? '\0' : *at);
        if (quote || !strchr(WHITESPACE, *at))
            after_word = at + 1;
    }
    return after_word;
}

static bool take_finding(struct reader *self, char *text)
{
    struct baseline *baseline = self->baseline;
    char *remark = find_remark(text);
    const char *kept_remark = arena_copy(&baseline->texts, remark);
    *remark = '\0';
    struct baseline_line *line = add_text(baseline, text);
    if (!line)
        return error_set(self->error,
                         "line %" PRIu64 " is not a finding: it must have a file, then "
                         "\"failure\" or \"warning\", and then a kind",
                         self->number);
    if (line->number > 0)
        return true; /* a repeated line; its comments go with the next */
    line->number = self->number;
    line->remark = kept_remark;
    buffer_append(&baseline->last_comments, "", 1);
    line->comments = arena_copy(&baseline->texts, baseline->last_comments.bytes);
    baseline->last_comments.length = 0;
    return true;
}

static bool check_first_line(const char *text, struct error *error)
{
    struct strings words = {0};
    words_split(text, &words);
    if (words.count != 2 || strcmp(words.items[0], FORMAT_NAME) != 0)
        error_set(error, "it is not a baseline: its first line must be \"" FORMAT_NAME
                         " " FORMAT_VERSION "\"");
    else if (strcmp(words.items[1], FORMAT_VERSION) != 0)
        error_set(error, "its format version is %.20s, and this release reads only " FORMAT_VERSION,
                  words.items[1]);
    strings_free(&words);
    return !error_is_set(error);
}

static bool take_line(void *context, char *text, size_t length, bool has_end)
{
    struct reader *self = context;
    self->number++;
    if (strlen(text) != length)
        return error_set(self->error, "line %" PRIu64 " has a NUL byte" UTF16_ADVICE, self->number);
    if (!has_end && length >= LINE_LIMIT)
        return error_set(self->error, "line %" PRIu64 " is too long", self->number);
    while (length > 0 && strchr(WHITESPACE, text[length - 1]))
        text[--length] = '\0';
    if (strchr(text, '\r'))
        return error_set(self->error, "its lines end in CR alone; save it with LF");
    if (self->number == 1) {
        bool has_mark = strncmp(text, UTF8_BOM, UTF8_BOM_BYTES) == 0;
        return check_first_line(text + (has_mark ? UTF8_BOM_BYTES : 0), self->error);
    }
    text += strspn(text, WHITESPACE);
    if (*text == '#') {
        buffer_append(&self->baseline->last_comments, text, strlen(text));
        buffer_append(&self->baseline->last_comments, "\n", 1);
    }
    return !*text || *text == '#' || take_finding(self, text);
}

bool baseline_read(struct baseline *baseline, const char *path, struct error *error)
{
    struct reader reader = {.baseline = baseline, .error = error};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        error_errno(error, "cannot open");
    else
        stream_each_line(
            stream_of_file((struct extent){.fd = fd, .owned = true, .length = STREAM_TO_END}),
            take_line, &reader, error);
    if (reader.number == 0)
        check_first_line("", error);
    return !error_is_set(error) || error_locate(error, path);
}

static int by_text(const void *left, const void *right)
{
    return strcmp(((const struct baseline_line *)left)->text,
                  ((const struct baseline_line *)right)->text);
}

static void print_lines(struct baseline *baseline, FILE *out)
{
    vector_sort(&baseline->lines, sizeof(struct baseline_line), by_text);
    fputs(FORMAT_NAME " " FORMAT_VERSION "\n", out);
    for (size_t i = 0; i < baseline->lines.count; i++) {
        const struct baseline_line *line = baseline_line_at(baseline, i);
        fputs(line->comments, out);
        if (!line->is_dropped)
            fprintf(out, "%s%s\n", line->text, line->remark);
    }
    if (baseline->last_comments.length > 0)
        fwrite(baseline->last_comments.bytes, 1, baseline->last_comments.length, out);
}

bool baseline_write(struct baseline *baseline, const char *path, struct error *error)
{
    struct result result = {.path = path, .format.layout = PACK_RAW, .force = true};
    if (result_claim(&result, error) && result_begin(&result, error)) {
        FILE *out = file_stream(fcntl(result.archive, F_DUPFD_CLOEXEC, 0), "w");
        if (out)
            print_lines(baseline, out);
        if (out && file_stream_close(out))
            result_publish(&result, NULL, error);
        else
            error_errno(error, "%s: cannot write", path);
    }
    result_release(&result);
    return !error_is_set(error);
}

void baseline_free(struct baseline *baseline)
{
    vector_free(&baseline->lines);
    table_free(&baseline->by_text);
    buffer_free(&baseline->last_comments);
    arena_free(&baseline->texts);
}
