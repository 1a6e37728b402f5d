#include "run/build/build.h"

#include "base/file.h"
#include "base/words.h"
#include "run/build/compile_error.h"
#include "run/build/template.h"
#include "run/sandbox/box.h"
#include "run/sandbox/exit_info.h"
#include "run/sandbox/file_bundle.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COMPILE_SECONDS = 30, COMPILE_MIB = 2048 };

/* A package's programs were written for judges that allow this much. */
enum { ARCHIVED_COMPILE_SECONDS = 60 };

#define HEADER_FOLDER ".precompiled"

struct compilation {
    struct build *build;
    const struct sources *sources;
    const struct precompiled *header; /* NULL once it is not to be used */
    struct strings compiled;
    int file_bundle;
    struct box box;
    struct error *error;
};

static bool add_lone_tools(struct compilation *self)
{
    for (size_t step = 0; step < TOOL_STEPS && !error_is_set(self->error); step++) {
        const char *path = self->build->toolchain->lone_tools[step];
        int fd = *path ? open(path, FILE_OPEN) : -1;
        if (fd >= 0)
            file_bundle_add(sink_of_file(&self->file_bundle), lone_tool_name(step),
                            blob_of_file(fd), self->error);
        else if (*path)
            error_errno(self->error, "cannot open %s", path);
        file_close(&fd);
    }
    return !error_is_set(self->error);
}

static bool is_one_binary(const struct compilation *self)
{
    const struct strings *run = &self->build->toolchain->commands[TO_RUN];
    return run->count == 1 && strcmp(run->items[0], "{binary}") == 0 &&
           !self->sources->needs_own_files;
}

/* gcc uses NAME.gch instead of NAME if it fits the source's options and macros.  Otherwise it reads
 * NAME, which includes the real header.  NAME.gch is far too large to be copied into each box, so
 * it is a link to the compiler's standard input. */
static bool add_header(struct compilation *self)
{
    char name[sizeof HEADER_FOLDER + sizeof self->header->name + 8], text[sizeof name + 32];
    snprintf(name, sizeof name, HEADER_FOLDER "/%s", self->header->name);
    snprintf(text, sizeof text, "#include_next <%s>\n", self->header->name);
    bool ok =
        file_bundle_add_text(sink_of_file(&self->file_bundle), name, text, false, self->error);
    stpcpy(name + strlen(name), ".gch");
    return ok && file_bundle_add_text(sink_of_file(&self->file_bundle), name, "/dev/stdin", true,
                                      self->error);
}

static bool write_order(struct compilation *self, const char *more_flags, struct order *order)
{
    const struct sources *sources = self->sources;
    double seconds = sources->compile_seconds;
    if (seconds <= 0)
        seconds = sources->may_be_old ? ARCHIVED_COMPILE_SECONDS : COMPILE_SECONDS;
    uint64_t mib = (uint64_t)(sources->compile_mib > 0 ? sources->compile_mib : COMPILE_MIB);
    order->bounds =
        (struct bounds){seconds, COMPILE_SECONDS, mib << 10, (uint64_t)RUN_FOLDER_MIB << 20,
                        (uint64_t)BUILD_FOLDER_MIB << 20};
    stpcpy(order->wanted, is_one_binary(self) ? BINARY_NAME : ".");
    struct strings flags = {0};
    struct template_values values = {BUILD_FOLDER,
                                     &self->compiled,
                                     &flags,
                                     self->build->entry.file,
                                     self->build->entry.class,
                                     mib,
                                     self->build->entry.is_lone,
                                     false};
    if (self->header)
        words_split("-isystem " HEADER_FOLDER, &flags);
    strings_add_all(&flags, &sources->flags);
    words_split(more_flags, &flags);
    bool ok = order_add_template(order, &self->build->toolchain->commands[TO_COMPILE], &values);
    strings_free(&flags);
    return ok;
}

static void set_compile_error(struct compilation *self, struct blob messages, const char *reason)
{
    if (!self->build->compile_error)
        self->build->compile_error = compile_error_choose(messages, reason, self->error);
}

/* Whether a compiler may have failed for lack of room in $TMPDIR.  It removes its files when it
 * fails, so the disk need not be full any more, and it does not always name the cause.  Its words
 * alone prove nothing either, since a source can make it print any. */
static bool may_have_lacked_room(const struct build *build, int messages)
{
    enum { ENOUGH_FOR_USUAL_PROGRAMS_MIB = 32 };
    if (build->sandbox && build->sandbox->isolation == ISOLATION_BUBBLEWRAP)
        return file_system_is_full(messages);
    char text[8 << 10];
    uint64_t mib = file_system_room(messages) >> 20;
    blob_head(blob_of_file(messages), text, sizeof text, &(struct error){0});
    return mib < ENOUGH_FOR_USUAL_PROGRAMS_MIB ||
           (mib < BUILD_FOLDER_MIB && strstr(text, "No space left on device"));
}

/* Sets the image or, on the first failure, the compile error.  Returns true if other flags might
 * help. */
static bool compile(struct compilation *self, const char *more_flags)
{
    struct build *build = self->build;
    struct error *error = self->error;
    struct order order = {0};
    if (!write_order(self, more_flags, &order)) {
        set_compile_error(self, (struct blob){0}, "it has too many files");
        return false;
    }
    int input = file_temporary(error), messages = file_temporary(error),
        product = file_temporary(error);
    struct box_plan plan = {build->sandbox, &build->toolchain->paths, -1, order.bounds.folder_bytes,
                            toolchain_executes_own_files(build->toolchain, TO_COMPILE)};
    struct exit_info exit_info = {.cause = CAUSE_FAILURE};
    if (!error_is_set(error) && (self->box.is_open || box_open(&self->box, plan, error))) {
        box_start(&self->box, &order,
                  (const int[]){self->header ? self->header->fd : input, messages, messages,
                                self->file_bundle, product});
        box_wait(&self->box, &exit_info, error);
    }
    build->is_repeatable &=
        exit_info.cause == CAUSE_EXIT && exit_is_repeatable(&exit_info, &order.bounds);
    if (!error_is_set(error) && !exit_is_clean(&exit_info) &&
        may_have_lacked_room(build, messages)) {
        errno = ENOSPC;
        file_temporary_failed(error);
    }
    char reason[EXIT_TEXT_BYTES + 32] = "", text[EXIT_TEXT_BYTES];
    if (exit_info.cause != CAUSE_EXIT || blob_of_file(messages).length == 0)
        snprintf(reason, sizeof reason, "%s failed: %s",
                 self->sources->language == &language_scripts ? "its build script" : "the compiler",
                 exit_text(&exit_info, &order.bounds, text));
    if (exit_is_clean(&exit_info) && is_one_binary(self) && blob_of_file(product).length == 0) {
        set_compile_error(self, blob_of_file(messages), "the compiler made no program");
    } else if (exit_is_clean(&exit_info)) {
        build->image = product;
        product = -1;
    } else if (!error_is_set(error))
        set_compile_error(self, blob_of_file(messages), reason);
    file_close(&input);
    file_close(&messages);
    file_close(&product);
    return exit_info.cause == CAUSE_EXIT && exit_info.number != 0 && !error_is_set(error);
}

static bool has_standard(const struct strings *words)
{
    for (size_t i = 0; i < words->count; i++)
        if (strncmp(words->items[i], "-std=", strlen("-std=")) == 0)
            return true;
    return false;
}

static bool compile_error_mentions(const struct build *build, const char *const *signs)
{
    while (build->compile_error && *signs && !strstr(build->compile_error, *signs))
        signs++;
    return build->compile_error && *signs;
}

/* The compile error that is reported is always that of the compiler's default flags. */
static void compile_with_fallbacks(struct compilation *self)
{
    const struct language *language = self->sources->language;
    bool may_help = compile(self, "");
    bool blames_header =
        self->header &&
        compile_error_mentions(
            self->build, (const char *const[]){"PCH", "precompiled", "internal compiler", NULL});
    self->header = NULL;
    if (blames_header) {
        free(self->build->compile_error);
        self->build->compile_error = NULL;
        may_help = compile(self, "");
    }
    may_help &= !has_standard(&self->build->toolchain->commands[TO_COMPILE]);
    if (may_help && language->newer)
        may_help = compile(self, language->newer);
    if (may_help && language->older && self->sources->may_be_old)
        compile(self, language->older);
    box_close(&self->box);
    if (self->build->image >= 0) {
        free(self->build->compile_error);
        self->build->compile_error = NULL;
    }
    self->build->is_repeatable &= !compile_error_mentions(
        self->build,
        (const char *const[]){"Killed", "No space left", "out of memory", "Cannot allocate",
                              "temporarily unavailable", "No such file", "cannot find -l", NULL});
}

bool build_make(struct build *build, const struct sources *sources,
                const struct precompiled *header, struct error *error)
{
    struct compilation self = {
        .build = build, .sources = sources, .file_bundle = file_temporary(error), .error = error};
    self.header = header && header->fd >= 0 && is_one_binary(&self) ? header : NULL;
    build->is_repeatable = true;
    build->image = -1;
    build->needs_own_files = sources->needs_own_files;
    bool is_packed = self.file_bundle >= 0 &&
                     sources_pack(sources, sink_of_file(&self.file_bundle), &self.compiled,
                                  &build->entry, error) &&
                     add_lone_tools(&self) && (!self.header || add_header(&self));
    bool has_step = sources->language == &language_scripts
                        ? sources_find(sources, "build") != NULL
                        : build->toolchain->commands[TO_COMPILE].count > 0;
    if (is_packed && has_step) {
        if (sources->counts)
            sources->counts->built++;
        compile_with_fallbacks(&self);
    } else if (is_packed) {
        build->image = self.file_bundle;
        self.file_bundle = -1;
    }
    file_close(&self.file_bundle);
    strings_free(&self.compiled);
    return !error_is_set(error);
}

void build_free(struct build *build)
{
    file_close(&build->image);
    free(build->compile_error);
}
