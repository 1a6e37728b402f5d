#include "report/jsonl_read.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/cancel.h"
#include "base/sha256.h"
#include "package/configuration.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Far more than any record that is written. */
enum { RECORD_LIMIT = 4 << 20 };

/* The record of the last line read.  Its texts live until the next. */
struct reader {
    FILE *in;
    uint64_t line;
    json_t *json;
    struct arena names;
    struct record record;
    struct counts counts;
    char command[32]; /* of the current source */
    bool is_known;    /* a total, or a type from a later release, is passed over */
    bool is_lacking;  /* a field that the type must have */
    struct error *error;
    char text[RECORD_LIMIT];
};

static uint64_t number(const json_t *object, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

/* Prefers the exact bytes, where they are given. */
static const char *text(struct reader *reader, const char *key)
{
    char hex_key[32];
    snprintf(hex_key, sizeof hex_key, "%s_hex", key);
    const char *hex = json_string_value(json_object_get(reader->json, hex_key));
    if (!hex)
        return json_string_value(json_object_get(reader->json, key));
    size_t length = strlen(hex) / 2;
    char *bytes = arena_take(&reader->names, length + 1);
    if (!bytes)
        error_memory(reader->error);
    else
        reader->is_lacking |= !hex_decode(hex, (uint8_t *)bytes, length);
    return bytes;
}

static const char *required(struct reader *reader, const char *key)
{
    const char *value = text(reader, key);
    reader->is_lacking |= !value;
    return value;
}

static void read_test(struct reader *reader)
{
    struct test_record *test = &reader->record.test;
    const char *status = required(reader, "status");
    *test = (struct test_record){.name = required(reader, "test"),
                                 .answer = text(reader, "answer"),
                                 .problem = text(reader, "problem"),
                                 .package = text(reader, "package"),
                                 .group = text(reader, "group"),
                                 .is_lone_file = configuration_flag(reader->json, "single")};
    if (status && strcmp(status, "passed") == 0)
        return;
    test->fault = required(reader, "fault");
    test->file = required(reader, "file");
    test->line = number(reader->json, "line");
    test->message = required(reader, "message");
    test->is_folded = configuration_flag(reader->json, "folded");
    test->is_mismatch = json_object_get(reader->json, "expected") != NULL;
    test->query = number(reader->json, "query");
    test->archived = text(reader, "archived");
    test->expected = text(reader, "expected");
}

static struct score read_score(const json_t *object)
{
    return (struct score){number(object, "passed"), number(object, "failed")};
}

static void read_survey(const json_t *object, const struct problem *problem, struct survey *survey)
{
    const json_t *variables = json_object_get(object, "variables");
    if (!variables)
        return;
    survey->tests = number(object, "passed");
    for (size_t i = 0; i <= problem->header_count; i++) {
        const json_t *seen = json_object_get(variables, problem->variables[i].name);
        survey->seen[i] = json_is_integer(json_object_get(seen, "least"))
                              ? (struct range){number(seen, "least"), number(seen, "greatest")}
                              : RANGE_EMPTY;
    }
    for (size_t i = 0; problem->subtask && i < MAX_SUBTASKS; i++) {
        char key[16];
        snprintf(key, sizeof key, "%u", problem->subtask_points[i]);
        survey->subtasks[i] = number(json_object_get(object, "subtasks"), key);
    }
    survey->kinds = (json_is_true(json_object_get(object, "has_lucky")) ? SAYS_YES : 0) |
                    (json_is_true(json_object_get(object, "has_unlucky")) ? SAYS_NO : 0);
}

static const struct counts *read_counts(struct reader *reader)
{
    struct counts *counts = &reader->counts;
    const json_t *by_name = json_object_get(reader->json, "problems");
    reader->is_lacking |= !json_is_integer(json_object_get(reader->json, "failed"));
    *counts = (struct counts){.total = read_score(reader->json),
                              .foreign = number(reader->json, "foreign"),
                              .packages = number(reader->json, "packages"),
                              .skipped = number(reader->json, "skipped"),
                              .warnings = number(reader->json, "warnings")};
    for (size_t i = 0; problems[i]; i++) {
        const json_t *object = json_object_get(by_name, problems[i]->name);
        counts->problems[i].score = read_score(object);
        read_survey(object, problems[i], &counts->problems[i].survey);
    }
    return counts;
}

static void read_summary(struct reader *reader)
{
    reader->record.counts = read_counts(reader);
}

static double real(const struct reader *reader, const char *key)
{
    return json_number_value(json_object_get(reader->json, key));
}

static void read_package(struct reader *reader)
{
    const char *path = text(reader, "path");
    reader->record.package = (struct package_record){.path = path ? path : "",
                                                     .judge = text(reader, "judge"),
                                                     .title = text(reader, "title"),
                                                     .problem = text(reader, "problem"),
                                                     .tests = number(reader->json, "tests"),
                                                     .seconds = real(reader, "time_limit"),
                                                     .mib = real(reader, "memory_limit"),
                                                     .counts = read_counts(reader)};
}

static void read_group(struct reader *reader)
{
    reader->record.group = (struct group_record){required(reader, "package"),
                                                 required(reader, "group"), real(reader, "points")};
}

static void read_duplicate(struct reader *reader)
{
    reader->record.duplicate =
        (struct duplicate_record){required(reader, "test"), required(reader, "same_as")};
}

static void read_warning(struct reader *reader)
{
    reader->record.warning =
        (struct warning_record){required(reader, "kind"), text(reader, "file"),
                                required(reader, "message"), number(reader->json, "count")};
}

static void read_error(struct reader *reader)
{
    reader->record.error = (struct error_record){
        required(reader, "message"), configuration_flag(reader->json, "follows_summary")};
}

static const struct {
    const char *name;
    enum record_type type;
    void (*read)(struct reader *reader);
} types[] = {
    {"test", RECORD_TEST, read_test},
    {"package", RECORD_PACKAGE, read_package},
    {"loose", RECORD_PACKAGE, read_package},
    {"group", RECORD_GROUP, read_group},
    {"duplicate", RECORD_DUPLICATE, read_duplicate},
    {"warning", RECORD_WARNING, read_warning},
    {"summary", RECORD_SUMMARY, read_summary},
    {"error", RECORD_ERROR, read_error},
};

/* Returns false at the end of the file, and on error. */
static bool read_line(struct reader *reader)
{
    json_decref(reader->json);
    reader->json = NULL;
    arena_free(&reader->names);
    if (!cancel_check(reader->error) || !fgets(reader->text, sizeof reader->text, reader->in))
        return ferror(reader->in) && error_errno(reader->error, "cannot read");
    reader->line++;
    json_error_t failure;
    reader->json = json_loads(reader->text, 0, &failure);
    if (!reader->json)
        return error_set(reader->error, "line %" PRIu64 " is not from --report jsonl: %s",
                         reader->line, failure.text);

    const char *type = required(reader, "type");
    if (type &&
        (strcmp(type, "run") == 0 || strcmp(type, "solution") == 0 || strcmp(type, "mistake") == 0))
        return error_set(reader->error, "only the reports of verify and validate can be merged");
    reader->is_known = false;
    for (size_t i = 0; type && i < COUNT_OF(types); i++) {
        if (strcmp(type, types[i].name) != 0)
            continue;
        reader->is_known = true;
        reader->record =
            (struct record){.type = types[i].type, .source = required(reader, "source")};
        types[i].read(reader);
    }
    if (reader->is_lacking)
        error_set(reader->error, "line %" PRIu64 " lacks a field of its type", reader->line);
    return !error_is_set(reader->error);
}

/* Reads up to the summary or error that ends the next source.  Returns false if there is none. */
static bool find_end(struct reader *reader)
{
    uint64_t tests = 0, failures = 0, records = 0;
    while (read_line(reader)) {
        const struct record *record = &reader->record;
        if (!reader->is_known)
            continue;
        if (record->type == RECORD_ERROR && records == 0)
            return true;
        if (record->type == RECORD_SUMMARY && record->counts->total.failed == failures &&
            record->counts->total.passed == tests - failures)
            return true;
        if (record->type == RECORD_ERROR || record->type == RECORD_SUMMARY)
            return error_set(reader->error,
                             "line %" PRIu64 " does not agree with the tests before it",
                             reader->line);
        records++;
        tests += record->type == RECORD_TEST;
        failures += record->type == RECORD_TEST && record->test.fault;
    }
    return records > 0 && error_set(reader->error, "the report is cut short");
}

static bool read_source(struct reader *reader, void (*visit)(void *, const struct record *),
                        void *context)
{
    off_t start = ftello(reader->in);
    uint64_t first_line = reader->line;
    if (!find_end(reader))
        return false;
    /* Release 1.0 did not name the command. */
    const char *named = text(reader, "command");
    snprintf(reader->command, sizeof reader->command, "%s", named ? named : "verify");
    reader->record.command = reader->command;
    if (reader->record.type == RECORD_ERROR) {
        visit(context, &reader->record);
        return true;
    }
    reader->record.type = RECORD_START;
    visit(context, &reader->record);

    uint64_t last_line = reader->line;
    reader->line = first_line;
    if (fseeko(reader->in, start, SEEK_SET) != 0)
        return error_errno(reader->error, "cannot read");
    while (reader->line < last_line) {
        if (!read_line(reader))
            return error_set(reader->error, "the report changed while it was read");
        reader->record.command = reader->command;
        if (reader->is_known)
            visit(context, &reader->record);
    }
    return true;
}

bool jsonl_read(FILE *in, void (*visit)(void *context, const struct record *record), void *context,
                struct error *error)
{
    struct reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return error_memory(error);
    reader->in = in;
    reader->error = error;
    size_t sources = 0;
    while (read_source(reader, visit, context))
        sources++;
    json_decref(reader->json);
    arena_free(&reader->names);
    free(reader);
    if (sources == 0)
        return error_set(error, "it reports on no source");
    return !error_is_set(error);
}
