#include "run/build/resolve.h"

#include "base/path.h"
#include "base/words.h"
#include "package/formats/configuration.h"
#include "package/formats/constants.h"
#include "pipeline/read/naming/layout.h"
#include "run/build/headers.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A package's constants are not replaced in a longer file. */
enum { CONSTANTS_BYTES = 4 << 20 };

/* Notes a problem that is the program's or its package's own, and takes over the text. */
static void set_fault(struct resolved_program *self, char *problem)
{
    self->problem = problem;
    self->is_at_fault = true;
}

/* Returns the first bytes of a file, ended by a NUL.  They may be in `head`. */
static const char *read_head(const struct package_files *files, const struct program_file *file,
                             char head[STREAM_HEAD_BYTES + 1], struct error *error)
{
    if (file->text)
        return file->text;
    if (file->path) {
        struct stream *stream = stream_of_path(AT_FDCWD, file->path, NULL, error);
        ssize_t got = stream ? stream_read(stream, head, STREAM_HEAD_BYTES, error) : 0;
        head[got > 0 ? got : 0] = '\0';
        stream_close(stream);
        return head;
    }
    struct blob blob = {0};
    if (file->held)
        blob = *file->held;
    else
        package_files_find(files, file->member, &blob);
    return blob_head(blob, head, STREAM_HEAD_BYTES + 1, error);
}

static size_t count_sources(const struct program *program, const struct language *language)
{
    size_t count = 0;
    for (const struct program_file *file = program->files; file; file = file->next)
        count += !file->is_extra && language_takes(language, file->name);
    return count;
}

/* Returns the language of most of the program's files, since a folder may also hold a script or a
 * binary.  Leaves the start of the last file that it has read in `head`. */
static const struct language *detect_language(const struct program *program,
                                              const struct package_files *files,
                                              const struct languages *languages,
                                              char head[STREAM_HEAD_BYTES + 1], struct error *error)
{
    bool has_several_files = program->is_folder && program->files && program->files->next;
    const struct language *best = NULL;
    size_t best_count = 0;
    for (const struct program_file *file = program->files; file; file = file->next) {
        if (program->may_have_scripts && program->is_folder &&
            words_contain("build run ", file->name))
            return &language_scripts;
        if (file->is_extra)
            continue;
        const struct language *language =
            languages_detect(languages, file->name, read_head(files, file, head, error));
        if (!language || language == best ||
            (language == &language_executable && has_several_files))
            continue;
        size_t count = count_sources(program, language) + (language->shebang != NULL);
        if (count > best_count) {
            best = language;
            best_count = count;
        }
    }
    return best;
}

void resolve_language(struct resolved_program *self, const struct package_files *files,
                      const struct program_builder *builder, struct error *error)
{
    const struct program *program = self->program;
    if (program->fault) {
        set_fault(self, xstrdup(program->fault));
        return;
    }
    if (program->unavailable) {
        self->problem = xstrdup(program->unavailable);
        return;
    }

    char head[STREAM_HEAD_BYTES + 1] = "";
    if (program->language)
        self->language = languages_find(&builder->languages, program->language);
    if (!self->language)
        self->language = detect_language(program, files, &builder->languages, head, error);

    char interpreter[NAME_MAX + 1];
    bool is_packaged_executable = self->language == &language_executable && !program->is_users;
    if (!self->language)
        self->problem = xstrdup("its language is not in the table; see --languages");
    else if (is_packaged_executable && *head != '#')
        self->problem =
            xstrdup("it is a binary, and a package's programs are built from their sources");
    else if (is_packaged_executable &&
             !interpreter_is_present(head, program_builder_sandbox(builder), interpreter))
        self->problem = xformat("its interpreter, %s, is missing", interpreter);
}

static const struct language_rule *find_rule(const struct program *program,
                                             const struct package *package, const char *language)
{
    static const struct language_rule none;
    if (!package->language_rules || program->role != PROGRAM_SOLUTION)
        return &none;
    for (const struct language_rule *rule = package->language_rules->languages; rule;
         rule = rule->next)
        if (strcmp(rule->language, language) == 0)
            return rule;
    return &none;
}

const struct language_rule *resolved_language_rule(const struct resolved_program *self,
                                                   const struct package *package)
{
    return find_rule(self->program, package, self->language->id);
}

/* Replaces `blob` by a copy in which the package's constants are filled in. */
static bool fill_in_constants(const struct package_files *files, struct blob *blob,
                              struct error *error)
{
    json_t *constants = json_loads(files->package->constants, 0, NULL);
    struct buffer text = {0};
    bool ok = blob_load(*blob, &text, error);
    if (ok) {
        constants_apply(constants, &text);
        ok = store_add_bytes(package_files_store(files), text.bytes, text.length, blob, error);
    }
    buffer_free(&text);
    json_decref(constants);
    return ok;
}

/* Sets `blob` to the content of one of the program's files.  Returns false if that is not there. */
static bool load_file(struct resolved_program *self, const struct package_files *files,
                      const struct program_file *file, struct blob *blob, struct error *error)
{
    if (file->held) {
        *blob = *file->held;
        return true;
    }
    if (file->text) {
        *blob = blob_of_memory(file->text, strlen(file->text));
        return true;
    }
    if (file->path)
        return store_add(package_files_store(files),
                         stream_of_path(AT_FDCWD, file->path, NULL, error), blob, error) ||
               error_locate(error, file->path);

    struct fault fault;
    if (!files->check.run(files->check.context, file->member, &fault)) {
        set_fault(self, xformat("%s: %s", file->name, fault.message));
        return false;
    }
    if (!package_files_find(files, file->member, blob))
        return false;
    return !files->package->constants || blob->length > CONSTANTS_BYTES ||
           fill_in_constants(files, blob, error);
}

/* Returns `code` with the text that the package puts before and after every solution. */
static struct blob wrap_code(const struct package_files *files, const struct language_rule *rule,
                             struct blob code, struct error *error)
{
    if (!rule->prepended && !rule->appended)
        return code;
    struct blob_writer writer = {.store = package_files_store(files)};
    struct sink out = blob_writer_sink(&writer);
    if (rule->prepended && sink_put(out, rule->prepended, error))
        sink_put(out, "\n", error);
    stream_pour(blob_open(code), out, error);
    if (rule->appended && sink_put(out, "\n", error))
        sink_put(out, rule->appended, error);
    return blob_finish(&writer);
}

/* Adds the program's own files, and returns how many bytes of code they hold.  If no file is named
 * like a source, as with code from a configuration file, the first is given such a name. */
static uint64_t add_own_files(struct resolved_program *self, const struct package_files *files,
                              struct error *error)
{
    const struct program *program = self->program;
    bool has_source = count_sources(program, self->language) > 0;
    uint64_t code_bytes = 0;
    struct blob blob;
    for (const struct program_file *file = program->files;
         file && load_file(self, files, file, &blob, error); file = file->next) {
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "%s", file->name);
        if (!has_source && file == program->files)
            language_name_file(self->language, file->name, name, NAME_LIMIT);

        bool is_source = !file->is_extra && language_takes(self->language, name);
        if (is_source)
            code_bytes += blob.length;
        if (is_source && self->code.length == 0) {
            self->code = blob;
            blob = wrap_code(files, resolved_language_rule(self, files->package), blob, error);
        }
        if (program->needs_own_files &&
            (self->language == &language_scripts || (!is_source && !is_header(name))))
            self->sources.needs_own_files = true;
        sources_add(&self->sources,
                    (struct source_file){name, blob, file->is_extra,
                                         program->may_have_drafts && file != program->files});
    }
    return code_bytes;
}

/* Adds the files that the package gives to every solution in this language. */
static void add_included_files(struct resolved_program *self, const struct package_files *files,
                               struct error *error)
{
    const struct program_file *file = resolved_language_rule(self, files->package)->files;
    if (!file)
        file = find_rule(self->program, files->package, "default")->files;
    bool is_script = self->language == &language_executable;
    for (struct blob blob; file && load_file(self, files, file, &blob, error); file = file->next) {
        if (is_script || (!language_takes(self->language, file->name) && !is_header(file->name)))
            self->sources.needs_own_files = true;
        sources_add(&self->sources,
                    (struct source_file){file->name, blob, file->is_extra || is_script, false});
    }
}

/* An executable has no language, so these rules do not apply to it.  Only submissions fail by them;
 * a solution of the package's own is just not run. */
static void apply_language_rules(struct resolved_program *self, const struct language_rules *rules,
                                 uint64_t code_bytes)
{
    const struct program *program = self->program;
    if (!rules || program->role != PROGRAM_SOLUTION || self->language == &language_executable)
        return;
    self->sources.compile_seconds = rules->compiling.seconds;
    self->sources.compile_mib = rules->compiling.mib;
    if (rules->only && !words_contain(rules->only, self->language->id)) {
        self->problem = xformat("the package does not allow %s", self->language->title);
        self->is_at_fault = program->is_submission;
    } else if (program->is_submission && rules->code_kib > 0 &&
               (double)code_bytes > 1024 * rules->code_kib)
        set_fault(self,
                  xformat("it is longer than the package's limit of %g KiB", rules->code_kib));
}

/* Free Pascal's own integer has 16 bits, and Delphi's has 32. */
static bool is_delphi(const struct resolved_program *self)
{
    for (const struct program_file *file = self->program->files; file; file = file->next)
        if (path_has_suffix(file->name, ".dpr"))
            return strcmp(self->language->id, "pascal") == 0 && !self->language->is_users;
    return false;
}

void resolve_sources(struct resolved_program *self, const struct package_files *files,
                     struct error *error)
{
    const struct program *program = self->program;
    self->has_sources = true;
    self->sources = (struct sources){
        .language = self->language, .entry = program->entry, .may_be_old = !program->is_submission};
    const char *package_flags = resolved_language_rule(self, files->package)->flags;
    if (is_delphi(self))
        words_split("-Mdelphi", &self->sources.flags);
    if (program->flags)
        words_split(program->flags, &self->sources.flags);
    if (package_flags)
        words_split(package_flags, &self->sources.flags);

    uint64_t code_bytes = add_own_files(self, files, error);
    if (!self->problem && !error_is_set(error))
        apply_language_rules(self, files->package->language_rules, code_bytes);
    if (!self->problem && !error_is_set(error))
        add_included_files(self, files, error);
    if (!self->problem && !error_is_set(error) && language_is_like_c(self->language))
        self->lacks_testlib = headers_add(files, program, &self->sources, error);
}

void resolved_program_free(struct resolved_program *self)
{
    sources_free(&self->sources);
    free(self->problem);
    self->problem = NULL;
}
