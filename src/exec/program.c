#include "exec/program.h"

#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "container/directory.h"
#include "naming/layout.h"
#include "stream/sink.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    COMPILE_SECONDS = 30,
    COMPILE_MIB = 2048,
    COMPLAINT_LINES = 6,
    COMPLAINT_LINE_BYTES = 400,
    MESSAGE_BYTES = 256 << 10
};

#define TOOL_NAME ".tool"

bool ending_may_be_for_stack(const struct ending *ending)
{
    return ending->cause == CAUSE_SIGNAL && ending->number == SIGSEGV && ending->stack_kib > 0;
}

void ending_text(const struct ending *ending, const struct order *order, char *text, size_t size)
{
    const char *words = ending->last_words, *colon = *words ? ": " : "";
    char stack[80] = "";
    switch (ending->cause) {
    case CAUSE_EXIT:
        snprintf(text, size, "exit status %d%s%s", ending->number, colon, words);
        break;
    case CAUSE_SIGNAL:
        if (ending_may_be_for_stack(ending))
            snprintf(stack, sizeof stack, ", with its stack held to %g MiB by ulimit -s",
                     (double)ending->stack_kib / 1024);
        snprintf(text, size, "signal %d, %s (%s)%s%s%s", ending->number,
                 system_signal_name(ending->number), strsignal(ending->number), stack, colon,
                 words);
        break;
    case CAUSE_TIME:
        snprintf(text, size, "more than %g s of processor time", order->seconds);
        break;
    case CAUSE_IDLE:
        snprintf(text, size, "still waiting or asleep, long after the limit of %g s",
                 order->seconds);
        break;
    case CAUSE_MEMORY:
        snprintf(text, size, "more than %g MiB of memory", (double)order->kib / 1024);
        break;
    case CAUSE_OUTPUT:
        snprintf(text, size, "more than %.3g MiB of output",
                 (double)order->output_bytes / (1 << 20));
        break;
    case CAUSE_FOLDER:
        snprintf(text, size, "more than %g MiB in files", (double)order->folder_bytes / (1 << 20));
        break;
    case CAUSE_PROCESSES:
        snprintf(text, size, "more than %d processes", PROCESS_LIMIT);
        break;
    case CAUSE_WARDEN_LOST:
        snprintf(text, size, "the process that watched it was stopped");
        break;
    default:
        snprintf(
            text, size, "it cannot be started: %s%s", strerror(ending->number),
            ending->number == ENOENT
                ? " (its interpreter is not among the system's files, or its #! line ends in CRLF)"
                : "");
    }
}

/* A tool that is named by a path outside the system's folders, such as a wrapper script, is given
 * to the cell as a file.  Returns how many files that makes. */
static size_t add_tool(const struct program *program, const struct cell *cell,
                       struct cell_file *file, struct error *error)
{
    const char *tool = program->language->tool ? language_tool(program->language) : "";
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", (int)strcspn(tool, " \t"), tool);
    if (!strchr(path, '/') || (*path == '/' && (!cell->sandbox || sandbox_shows(path))))
        return 0;
    *file = (struct cell_file){TOOL_NAME, open(path, FILE_OPEN)};
    if (file->fd < 0)
        error_errno(error, "$%s: cannot open %s", program->language->variable, path);
    return 1;
}

static const char *line_start(const char *text, const char *at)
{
    while (at > text && at[-1] != '\n')
        at--;
    return at;
}

/* Warnings, or pages of a template's history, may come before the first error. */
static const char *first_error(const char *text)
{
    const char *found = strstr(text, "error:"), *unlinked = strstr(text, "undefined reference");
    found = unlinked && (!found || unlinked < found) ? unlinked : found;
    return found ? line_start(text, found) : text;
}

/* The last line before the error that is about the source itself; NULL if the error's own is. */
static const char *origin_of(const char *text, const char *error)
{
    const char *origin = NULL;
    for (const char *at = text; (at = strstr(at, PROGRAM_FOLDER)) && at <= error; at++)
        origin = line_start(text, at) == at ? at : origin;
    return origin == error ? NULL : origin;
}

/* Names the source as the user does. */
static void print_message(FILE *out, const struct program *program, const char *line)
{
    size_t length = size_min(strcspn(line, "\n"), COMPLAINT_LINE_BYTES);
    const char *folder = memmem(line, length, PROGRAM_FOLDER, strlen(PROGRAM_FOLDER));
    const char *rest = folder ? folder + strlen(PROGRAM_FOLDER) : line;
    fprintf(out, "%s%.*s%.*s%.*s", ftello(out) > 0 ? "\n" : "", folder ? (int)(folder - line) : 0,
            line, folder ? (int)(path_base(program->path) - program->path) : 0, program->path,
            (int)(line + length - rest), rest);
}

static bool complain(struct program *program, int messages, const char *reason, struct error *error)
{
    char text[MESSAGE_BYTES] = "";
    struct printing printing;
    if (pread(messages, text, sizeof text - 1, 0) < 0)
        return error_errno(error, "cannot read a temporary file");
    if (!printing_open(&printing, error))
        return false;
    fputs(reason, printing.out);
    const char *line = first_error(text), *origin = origin_of(text, line);
    if (origin)
        print_message(printing.out, program, origin);
    for (size_t count = 0; *line && count < COMPLAINT_LINES; count++) {
        print_message(printing.out, program, line);
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    bool ok = printing_close(&printing, error);
    program->complaint = printing.text;
    return ok;
}

static bool judge_compiling(struct program *program, const struct order *order,
                            const struct ending *ending, int messages, struct error *error)
{
    const struct language *language = program->language;
    struct stat status;
    char reason[400] = "", text[360];
    if (ending->cause == CAUSE_NOT_STARTED) {
        errno = ending->number;
        return error_errno(error,
                           "cannot run %s for %s (set $%s; in the sandbox, it must lie under /usr)",
                           language_tool(language), program->path, language->variable);
    }
    ending_text(ending, order, text, sizeof text);
    if (ending->cause != CAUSE_EXIT || (fstat(messages, &status) == 0 && status.st_size == 0))
        snprintf(reason, sizeof reason, "the compiler failed: %s", text);
    return complain(program, messages, reason, error);
}

static bool keep_image(struct program *program, struct spool *images, struct stream *stream,
                       struct error *error)
{
    struct spooling image = {.spool = images};
    bool ok = stream_pour(stream, spool_sink(&image), error);
    program->image = image.text;
    return ok;
}

/* Takes over the source's descriptor.  Sets the complaint, or leaves the product in its file. */
static bool compile(struct program *program, struct cell *cell, int source, int *product,
                    struct error *error)
{
    const struct language *language = program->language;
    struct cell_file files[CELL_FILE_LIMIT] = {{path_base(program->path), source}};
    size_t count = 1 + add_tool(program, cell, &files[1], error);
    struct order order = {
        .seconds = program->compile_seconds > 0 ? program->compile_seconds : COMPILE_SECONDS,
        .idle_seconds = 4 * COMPILE_SECONDS,
        .kib = (uint64_t)(1024 * (program->compile_mib > 0 ? program->compile_mib : COMPILE_MIB)),
        .mixes_errors = true,
        .output_bytes = (uint64_t)RUN_FOLDER_MIB << 20,
        .folder_bytes = (uint64_t)BUILD_FOLDER_MIB << 20,
        .wants_product = !language->to_run};
    language_command(language, language->to_compile, files[0].name, count > 1 ? TOOL_NAME : NULL,
                     order.command, error);
    int streams[ORDER_FILES];
    for (size_t i = 0; i < ORDER_FILES; i++)
        streams[i] = file_temporary(error);
    struct ending ending;
    cell->folder_mib = BUILD_FOLDER_MIB;
    bool ok = cell_open(cell, files, count, error) &&
              cell_run(cell, &order, streams, ORDER_FILES, &ending, error);
    cell_close(cell);
    if (ok && (ending.cause != CAUSE_EXIT || ending.number != 0))
        ok = judge_compiling(program, &order, &ending, streams[ORDER_OUTPUT], error);
    file_close(&streams[ORDER_INPUT]);
    file_close(&streams[ORDER_OUTPUT]);
    *product = streams[ORDER_PRODUCT];
    return ok;
}

/* A solution is blamed only by a tool that accepts a trivial program. */
static bool check_tool(const struct language *language, struct cell *cell, struct builds *builds,
                       struct error *error)
{
    atomic_bool *is_sound = &builds->has_sound_tool[language_index(language)];
    if (*is_sound)
        return true;
    char name[32];
    snprintf(name, sizeof name, "trivial%s", language->suffixes[0]);
    struct program trivial = {.path = name, .language = language};
    int product = -1;
    int source = stream_to_temporary(
        stream_of_memory(language->trivial, strlen(language->trivial), error), error);
    bool ok = compile(&trivial, cell, source, &product, error);
    if (ok && trivial.complaint)
        ok =
            error_set(error, "%s fails on a trivial program, so nothing was judged (see $%s): %.*s",
                      language_tool(language), language->variable,
                      (int)strcspn(trivial.complaint, "\n"), trivial.complaint);
    file_close(&product);
    free(trivial.complaint);
    if (ok)
        *is_sound = true;
    return ok;
}

/* Returns a file with all of its code, or -1. */
static int open_source(const struct program *program, struct error *error)
{
    int source = program->prepended || program->appended ? file_temporary(error)
                                                         : open(program->path, FILE_OPEN);
    if (source < 0)
        error_errno(error, "%s: cannot open", program->path);
    if (source < 0 || (!program->prepended && !program->appended))
        return source;
    struct sink out = sink_of_file(&source);
    bool ok = (!program->prepended ||
               (sink_put(out, program->prepended, error) && sink_put(out, "\n", error))) &&
              stream_pour(stream_of_path(AT_FDCWD, program->path, NULL, error), out, error) &&
              (!program->appended ||
               (sink_put(out, "\n", error) && sink_put(out, program->appended, error)));
    if (!ok || lseek(source, 0, SEEK_SET) != 0)
        file_close(&source);
    return source;
}

bool program_build(struct program *program, struct cell *cell, struct builds *builds,
                   struct error *error)
{
    const struct language *language = program->language;
    int product = -1;
    if (program->complaint)
        return true;
    if (language->to_compile) {
        int source = open_source(program, error);
        if (source < 0)
            return false;
        compile(program, cell, source, &product, error);
    }
    if (language->to_run && !program->complaint && !error_is_set(error)) {
        file_close(&product);
        product = open_source(program, error);
    }
    bool ok = !error_is_set(error);
    struct extent file = {.fd = product, .seekable = true, .length = STREAM_TO_END};
    if (ok && program->complaint)
        ok = check_tool(language, cell, builds, error);
    else if (ok)
        ok = keep_image(program, &builds->images, stream_of_file(file, error), error);
    file_close(&product);
    return ok;
}

bool program_open(const struct program *program, struct cell *cell, const struct builds *builds,
                  unsigned folder_mib, char command[COMMAND_BYTES], struct error *error)
{
    const struct language *language = program->language;
    struct cell_file files[CELL_FILE_LIMIT] = {
        {language->to_run ? path_base(program->path) : PRODUCT_NAME,
         stream_to_temporary(spool_open(&builds->images, program->image, error), error)}};
    size_t count = 1 + (language->to_run ? add_tool(program, cell, &files[1], error) : 0);
    language_command(language, language->to_run, files[0].name, count > 1 ? TOOL_NAME : NULL,
                     command, error);
    cell->folder_mib = folder_mib;
    return cell_open(cell, files, count, error);
}

enum { PROGRAM_LIMIT = 100000, PROGRAM_MIB = 256 };

#define NO_PROGRAM "it is not a .c, .cc, .cpp or .py file, nor an executable"

struct search {
    const char *root;
    struct vector *programs;
    struct arena *paths;
    struct warnings *warnings;
};

/* Sets the language, which is NULL for a file that is no program.  `trouble` gets what is wrong
 * with this file alone. */
static void identify(struct program *program, const struct stat *status, struct error *trouble)
{
    if (S_ISDIR(status->st_mode))
        error_errno(trouble, "cannot list");
    if (!S_ISREG(status->st_mode))
        return;
    struct stream *stream = stream_of_path(AT_FDCWD, program->path, NULL, trouble);
    if (stream && stream_peek(stream, trouble))
        program->language = language_of(program->path, stream->head, stream->head_length);
    stream_close(stream);
    if (program->language && status->st_size > (off_t)PROGRAM_MIB << 20)
        error_set(trouble, "it is too long: the limit is %d MiB", PROGRAM_MIB);
}

/* A folder is one that cannot be listed, with the cause in errno.  What cannot be read may well be
 * someone's work, so it gets a row too. */
static bool add(const struct search *search, const char *path, const struct stat *status,
                bool *is_program, struct error *error)
{
    struct program program = {.path = path};
    struct error trouble = {0};
    identify(&program, status, &trouble);
    *is_program = program.language || error_is_set(&trouble);
    if (!*is_program)
        return true;
    if (search->programs->count == PROGRAM_LIMIT)
        return error_set(error, "too many solutions: the limit is %d", PROGRAM_LIMIT);
    if (error_is_set(&trouble)) {
        warnings_add(search->warnings, "unreadable", path, "not judged: %s", trouble.text);
        program.complaint = trouble.kind == ERROR_MEMORY ? NULL : strdup(trouble.text);
        if (!program.complaint)
            return error_memory(error);
    }
    program.path = arena_copy(search->paths, path);
    if (program.path && vector_add(search->programs, &program, sizeof program))
        return true;
    free(program.complaint);
    return error_memory(error);
}

static enum tree_step visit(void *context, const struct tree_entry *entry, struct error *error)
{
    const struct search *search = context;
    if (strlen(entry->path) > NAME_LIMIT || layout_hides(entry->path) ||
        strcmp(entry->name, "__pycache__") == 0 || file_is_own_output(&entry->status))
        return TREE_PRUNE;

    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s%s%s", search->root,
             path_has_suffix(search->root, "/") ? "" : "/", entry->path);
    if (S_ISDIR(entry->status.st_mode) &&
        faccessat(entry->folder, entry->name, R_OK | X_OK, AT_EACCESS) == 0)
        return TREE_CONTINUE;
    bool is_program;
    if (!add(search, path, &entry->status, &is_program, error))
        return TREE_FAIL;
    if (!is_program)
        warnings_add(search->warnings, "not-judged", path, "not judged: " NO_PROGRAM);
    return TREE_PRUNE;
}

bool programs_find(const char *path, struct vector *programs, struct arena *paths,
                   struct warnings *warnings, struct error *error)
{
    struct search search = {path, programs, paths, warnings};
    struct stat status;
    if (stat(path, &status) != 0)
        return error_errno(error, "%s: cannot open", path);
    if (!S_ISDIR(status.st_mode)) {
        bool is_program;
        return add(&search, path, &status, &is_program, error) &&
               (is_program || error_set(error, "%s: " NO_PROGRAM, path));
    }
    size_t before = programs->count;
    int folder = open(path, FILE_OPEN_FOLDER);
    bool ok = folder >= 0 ? directory_walk(&(struct directory_walk){folder, visit, &search}, error)
                          : error_errno(error, "%s: cannot open", path);
    file_close(&folder);
    return ok &&
           (programs->count > before ||
            error_set(error, "%s: it holds no .c, .cc, .cpp or .py file, and no executable", path));
}
