#include "run/build/precompiling.h"

#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "base/file.h"
#include "base/utf8.h"
#include "run/build/source_words.h"
#include "run/build/template.h"
#include "run/sandbox/file_bundle.h"

/* A header costs about as much as three programs, and other threads wait for it. */
void precompiling_start(struct precompiling *self, size_t threads)
{
    self->threshold = size_min(2 * threads + 2, HEADER_PROGRAM_LIMIT);
    pthread_mutex_init(&self->lock, NULL);
    pthread_mutex_init(&self->making, NULL);
}

/* C's headers, and the short ones of C++, are not worth it. */
static bool find_header(const struct sources *sources, struct precompiled *header,
                        struct error *error)
{
    char text[4096];
    if (strcmp(sources->language->id, "cpp") != 0 || sources->language->is_users ||
        sources->files.count == 0)
        return false;
    const char *at = blob_head(source_at(sources, 0)->blob, text, sizeof text, error);
    at = source_skip_comments(at +
                              (strncmp(at, UTF8_BOM, UTF8_BOM_BYTES) == 0 ? UTF8_BOM_BYTES : 0));
    if (sscanf(at, "# include <%63[a-z_+./]", header->name) != 1)
        return false;
    bool is_slow_to_compile = strcmp(header->name, "bits/stdc++.h") == 0 ||
                              (*header->name != 'c' && !strpbrk(header->name, "./"));
    return is_slow_to_compile && !sources_find(sources, header->name);
}

/* Other flags might let one user's compilation write to what others will read. */
static bool digest_flags(const struct strings *flags, struct digest *digest)
{
    struct sha256 hash;
    sha256_start(&hash);
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (strncmp(flag, "-std=", strlen("-std=")) != 0 && strncmp(flag, "-D", 2) != 0 &&
            strncmp(flag, "-O", 2) != 0 && strcmp(flag, "-fwhole-program") != 0)
            return false;
        sha256_add_text(&hash, flag);
    }
    *digest = sha256_finish(&hash);
    return true;
}

struct header_request *precompiling_expect(struct precompiling *self, const struct sources *sources,
                                           const struct digest *key, struct error *error)
{
    struct header_request own = {.header.fd = -1}, *request = self->requests;
    uint64_t program;
    memcpy(&program, key->bytes, sizeof program);
    if (!find_header(sources, &own.header, error) || !digest_flags(&sources->flags, &own.flags))
        return NULL;
    pthread_mutex_lock(&self->lock);
    while (request < self->requests + self->count &&
           (strcmp(request->header.name, own.header.name) != 0 ||
            digest_compare(&request->flags, &own.flags) != 0))
        request++;
    if (request == self->requests + REQUESTED_HEADERS) {
        pthread_mutex_unlock(&self->lock);
        return NULL;
    }
    if (request == self->requests + self->count)
        self->requests[self->count++] = own;
    size_t known = 0;
    while (known < request->count && request->programs[known] != program)
        known++;
    if (known == request->count && known < self->threshold)
        request->programs[request->count++] = program;
    bool pays = request->count == self->threshold;
    pthread_mutex_unlock(&self->lock);
    return pays ? request : NULL;
}

/* Compiles a header with the language's own command.  If that fails, programs do without it. */
static void make(struct precompiled *header, const struct build *model,
                 const struct sources *sources)
{
    const struct strings *command = &model->toolchain->commands[TO_COMPILE];
    struct toolchain toolchain = {.language = sources->language, .paths = model->toolchain->paths};
    struct source_file file = {.name = "header.cpp"};
    struct build build = {.toolchain = &toolchain, .sandbox = model->sandbox, .image = -1};
    char text[sizeof header->name + 16];
    memcpy(toolchain.lone_tools, model->toolchain->lone_tools, sizeof toolchain.lone_tools);
    toolchain.commands[TO_RUN] = model->toolchain->commands[TO_RUN];
    for (size_t i = 0; i < command->count; i++) {
        if (strcmp(command->items[i], "-lm") != 0)
            strings_add(&toolchain.commands[TO_COMPILE],
                        i > 0 && strcmp(command->items[i - 1], "-x") == 0 ? "c++-header"
                                                                          : command->items[i]);
    }
    struct sources own = {.language = sources->language,
                          .files = {.items = &file, .count = 1},
                          .flags = sources->flags};
    struct error failure = {0};
    struct blob made;
    file.blob = blob_of_memory(text, (size_t)sprintf(text, "#include <%s>\n", header->name));
    if (build_make(&build, &own, NULL, &failure) &&
        file_bundle_find(blob_of_file(build.image), BINARY_NAME, &made, &failure))
        header->fd = stream_to_temporary(blob_open(made), &failure);
    if (header->fd >= 0)
        fchmod(header->fd, 0444);
    build_free(&build);
    strings_free(&toolchain.commands[TO_COMPILE]);
}

const struct precompiled *precompiling_get(struct precompiling *self,
                                           struct header_request *request,
                                           const struct build *build, const struct sources *sources)
{
    pthread_mutex_lock(&self->making);
    if (!request->is_tried && self->made++ < PRECOMPILED_LIMIT)
        make(&request->header, build, sources);
    request->is_tried = true;
    pthread_mutex_unlock(&self->making);
    return &request->header;
}

void precompiling_free(struct precompiling *self)
{
    for (size_t i = 0; i < self->count; i++)
        file_close(&self->requests[i].header.fd);
}
