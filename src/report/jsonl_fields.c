#include "report/jsonl_fields.h"

#include "base/escape.h"
#include "base/sha256.h"
#include "base/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define IN(type, field) .offset = offsetof(struct type, field)

const struct json_field test_fields[] = {
    {"test", FIELD_NAME, FIELD_REQUIRED, IN(test_record, name)},
    {"answer", FIELD_NAME, IN(test_record, answer)},
    {"problem", FIELD_TEXT, IN(test_record, problem)},
    {"package", FIELD_NAME, IN(test_record, package)},
    {"group", FIELD_NAME, IN(test_record, group)},
    {0},
};

const struct json_field fault_fields[] = {
    {"fault", FIELD_TEXT, FIELD_REQUIRED, IN(test_record, fault)},
    {"file", FIELD_NAME, FIELD_REQUIRED, IN(test_record, file)},
    {"line", FIELD_NUMBER, IN(test_record, line)},
    {"message", FIELD_NAME, FIELD_REQUIRED, IN(test_record, message)},
    {0},
};

const struct json_field mismatch_fields[] = {
    {"query", FIELD_NUMBER, IN(test_record, query)},
    {"archived", FIELD_TEXT, IN(test_record, archived)},
    {"expected", FIELD_TEXT, IN(test_record, expected)},
    {0},
};

const struct json_field test_flag_fields[] = {
    {"folded", FIELD_FLAG, FIELD_IF_SET, IN(test_record, is_folded)},
    {"single", FIELD_FLAG, FIELD_IF_SET, IN(test_record, is_lone_file)},
    {0},
};

const struct json_field count_fields[] = {
    {"passed", FIELD_COUNT, IN(counts, total.passed)},
    {"failed", FIELD_COUNT, IN(counts, total.failed)},
    {"foreign", FIELD_COUNT, IN(counts, foreign)},
    {"known", FIELD_COUNT, IN(counts, known)},
    {0},
};

const struct json_field summary_fields[] = {
    {"skipped", FIELD_COUNT, IN(counts, skipped)},
    {"warnings", FIELD_COUNT, IN(counts, warnings)},
    {"packages", FIELD_COUNT, IN(counts, packages)},
    {"built", FIELD_COUNT, IN(counts, built)},
    {"executed", FIELD_COUNT, IN(counts, executed)},
    {"cached", FIELD_COUNT, IN(counts, cached)},
    {"counterexamples", FIELD_COUNT, FIELD_IF_SET, IN(counts, counterexamples)},
    {"missing", FIELD_COUNT, FIELD_IF_SET, IN(counts, missing)},
    {0},
};

const struct json_field diff_fields[] = {
    {"changes", FIELD_COUNT, IN(counts, changes)},
    {"unchanged", FIELD_COUNT, IN(counts, unchanged)},
    {0},
};

const struct json_field total_fields[] = {
    {"sources", FIELD_COUNT, IN(counts, sources)},
    {"errors", FIELD_COUNT, IN(counts, errors)},
    {0},
};

const struct json_field solution_fields[] = {
    {"score", FIELD_SCORE, IN(solution_result, score)},
    {"out_of", FIELD_SCORE, IN(solution_result, most)},
    {"test", FIELD_NAME, IN(solution_result, test)},
    {"message", FIELD_NAME, IN(solution_result, message)},
    {"known", FIELD_FLAG, FIELD_IF_SET, IN(solution_result, is_known)},
    {0},
};

const struct json_field subtask_fields[] = {
    {"name", FIELD_NAME, FIELD_REQUIRED, IN(subtask_record, name)},
    {"sample", FIELD_FLAG, FIELD_IF_SET, IN(subtask_record, is_sample)},
    {"score", FIELD_SCORE, IN(subtask_record, score)},
    {0},
};

const struct json_field wrong_answer_fields[] = {
    {"line", FIELD_NUMBER, IN(solution_result, line)},
    {"query", FIELD_NUMBER, IN(solution_result, query)},
    {"found", FIELD_TEXT, IN(solution_result, found)},
    {"expected", FIELD_TEXT, IN(solution_result, expected)},
    {0},
};

const struct json_field package_fields[] = {
    {"path", FIELD_NAME, IN(package_record, path)},
    {"judge", FIELD_TEXT, IN(package_record, judge)},
    {"title", FIELD_NAME, IN(package_record, title)},
    {"problem", FIELD_TEXT, IN(package_record, problem)},
    {"time_limit", FIELD_REAL, IN(package_record, seconds)},
    {"memory_limit", FIELD_REAL, IN(package_record, mib)},
    {0},
};

static const struct json_field change_fields[] = {
    {"kind", FIELD_TEXT, FIELD_REQUIRED, IN(record, change.kind)},
    {"package", FIELD_NAME, IN(record, change.package)},
    {"old", FIELD_NAME, IN(record, change.old)},
    {"new", FIELD_NAME, IN(record, change.new)},
    {"values", FIELD_FLAG, IN(record, change.are_values)},
    {"message", FIELD_NAME, IN(record, change.message)},
    {"line", FIELD_NUMBER, IN(record, change.line)},
    {"was", FIELD_TEXT, IN(record, change.was)},
    {"is", FIELD_TEXT, IN(record, change.is)},
    {0},
};

static const struct json_field group_fields[] = {
    {"package", FIELD_NAME, FIELD_REQUIRED, IN(record, group.package)},
    {"group", FIELD_NAME, FIELD_REQUIRED, IN(record, group.name)},
    {"points", FIELD_REAL, IN(record, group.points)},
    {0},
};

static const struct json_field duplicate_fields[] = {
    {"test", FIELD_NAME, FIELD_REQUIRED, IN(record, duplicate.test)},
    {"same_as", FIELD_NAME, FIELD_REQUIRED, IN(record, duplicate.same_as)},
    {0},
};

static const struct json_field warning_fields[] = {
    {"kind", FIELD_TEXT, FIELD_REQUIRED, IN(record, warning.kind)},
    {"file", FIELD_NAME, IN(record, warning.file)},
    {"message", FIELD_NAME, FIELD_REQUIRED, IN(record, warning.message)},
    {"count", FIELD_COUNT, IN(record, warning.count)},
    {"known", FIELD_FLAG, FIELD_IF_SET, IN(record, warning.is_known)},
    {0},
};

static const struct json_field error_fields[] = {
    {"message", FIELD_NAME, FIELD_REQUIRED, IN(record, error.message)},
    {"follows_summary", FIELD_FLAG, FIELD_IF_SET, IN(record, error.follows_summary)},
    {"command", FIELD_TEXT, IN(record, command)},
    {0},
};

static const struct json_field catch_fields[] = {
    {"package", FIELD_NAME, FIELD_REQUIRED, IN(record, only_catch.package)},
    {"test", FIELD_NAME, FIELD_REQUIRED, IN(record, only_catch.test)},
    {"solution", FIELD_NAME, FIELD_REQUIRED, IN(record, only_catch.solution)},
    {0},
};

static const struct json_field separation_fields[] = {
    {"package", FIELD_NAME, FIELD_REQUIRED, IN(record, separation.package)},
    {"time_limit", FIELD_REAL, IN(record, separation.limit)},
    {"derived", FIELD_FLAG, IN(record, separation.is_derived)},
    {"right", FIELD_NAME, FIELD_REQUIRED, IN(record, separation.right)},
    {"right_seconds", FIELD_REAL, IN(record, separation.right_seconds)},
    {"slow", FIELD_NAME, IN(record, separation.slow)},
    {"slow_seconds", FIELD_REAL, IN(record, separation.slow_seconds)},
    {"killed", FIELD_FLAG, IN(record, separation.was_killed)},
    {"right_killed", FIELD_FLAG, FIELD_IF_SET, IN(record, separation.was_right_killed)},
    {"recommended", FIELD_REAL, IN(record, separation.recommended)},
    {0},
};

static const struct json_field counterexample_fields[] = {
    {"package", FIELD_NAME, FIELD_REQUIRED, IN(record, counterexample.package)},
    {"kind", FIELD_TEXT, FIELD_REQUIRED, IN(record, counterexample.kind)},
    {"solution", FIELD_NAME, FIELD_REQUIRED, IN(record, counterexample.solution)},
    {"group", FIELD_NAME, IN(record, counterexample.group)},
    {"input", FIELD_NAME, IN(record, counterexample.input)},
    {"bytes", FIELD_COUNT, IN(record, counterexample.bytes)},
    {"message", FIELD_NAME, FIELD_REQUIRED, IN(record, counterexample.message)},
    {"known", FIELD_FLAG, FIELD_IF_SET, IN(record, counterexample.is_known)},
    {0},
};

static const struct json_field search_fields[] = {
    {"package", FIELD_NAME, FIELD_REQUIRED, IN(record, search.package)},
    {"candidates", FIELD_COUNT, IN(record, search.candidates)},
    {"judged", FIELD_COUNT, IN(record, search.judged)},
    {"seconds", FIELD_REAL, IN(record, search.seconds)},
    {0},
};

static const struct json_field compiler_fields[] = {
    {"language", FIELD_TEXT, IN(record, compiler.language)},
    {"version", FIELD_TEXT, IN(record, compiler.version)},
    {"command", FIELD_TEXT, IN(record, compiler.command)},
    {0},
};

static const struct json_field note_fields[] = {
    {"file", FIELD_NAME, IN(record, note.file)},
    {"message", FIELD_NAME, FIELD_REQUIRED, IN(record, note.message)},
    {0},
};

const struct simple_record simple_records[] = {
    {"note", note_fields, RECORD_NOTE, false},
    {"change", change_fields, RECORD_CHANGE, true},
    {"group", group_fields, RECORD_GROUP, true},
    {"duplicate", duplicate_fields, RECORD_DUPLICATE, true},
    {"warning", warning_fields, RECORD_WARNING, true},
    {"error", error_fields, RECORD_ERROR, true},
    {"catch", catch_fields, RECORD_CATCH, true},
    {"separation", separation_fields, RECORD_SEPARATION, true},
    {"counterexample", counterexample_fields, RECORD_COUNTEREXAMPLE, true},
    {"search", search_fields, RECORD_SEARCH, true},
    {"compiler", compiler_fields, RECORD_COMPILER, false},
    {0},
};

void json_write_string(FILE *out, const char *text)
{
    if (!text) {
        fputs("null", out);
        return;
    }
    fputc('"', out);
    escape_print(out, ESCAPE_JSON, text);
    fputc('"', out);
}

/* Whether the value is NULL, 0 or false.  A score is empty if it is NAN. */
static bool is_empty(enum field_kind kind, const void *value)
{
    switch (kind) {
    case FIELD_TEXT:
    case FIELD_NAME:
        return !*(const char *const *)value;
    case FIELD_COUNT:
    case FIELD_NUMBER:
        return *(const uint64_t *)value == 0;
    case FIELD_REAL:
        return !(*(const double *)value > 0);
    case FIELD_SCORE:
        return isnan(*(const double *)value);
    default:
        return !*(const bool *)value;
    }
}

/* Replacing invalid UTF-8 makes different names look alike, so their bytes are given too. */
static void write_name_bytes(FILE *out, const char *key, const char *name)
{
    if (utf8_valid(name))
        return;
    fprintf(out, ",\"%s_hex\":\"", key);
    for (; *name; name++)
        fprintf(out, "%02x", (unsigned char)*name);
    fputc('"', out);
}

void field_write(FILE *out, const char *key, enum field_kind kind, const void *value)
{
    fprintf(out, ",\"%s\":", key);
    if (kind == FIELD_FLAG) {
        fputs(*(const bool *)value ? "true" : "false", out);
    } else if (kind != FIELD_COUNT && is_empty(kind, value)) {
        fputs("null", out);
    } else if (kind == FIELD_COUNT || kind == FIELD_NUMBER) {
        fprintf(out, "%" PRIu64, *(const uint64_t *)value);
    } else if (kind == FIELD_REAL || kind == FIELD_SCORE) {
        fprintf(out, "%.10g", *(const double *)value);
    } else {
        json_write_string(out, *(const char *const *)value);
        if (kind == FIELD_NAME)
            write_name_bytes(out, key, *(const char *const *)value);
    }
}

void fields_write(FILE *out, const struct json_field *table, const void *object)
{
    for (const struct json_field *field = table; field->key; field++) {
        const void *value = (const char *)object + field->offset;
        if (field->presence != FIELD_IF_SET || !is_empty(field->kind, value))
            field_write(out, field->key, field->kind, value);
    }
}

void fields_read(struct fields *line, const struct json_field *table, void *object)
{
    for (const struct json_field *field = table; field->key; field++) {
        void *value = (char *)object + field->offset;
        if (field->presence == FIELD_REQUIRED)
            *(const char **)value = field_required(line, field->key);
        else if (field->kind == FIELD_TEXT || field->kind == FIELD_NAME)
            *(const char **)value = field_text(line, field->key);
        else if (field->kind == FIELD_COUNT || field->kind == FIELD_NUMBER)
            *(uint64_t *)value = field_number(line->json, field->key);
        else if (field->kind == FIELD_REAL)
            *(double *)value = field_real(line->json, field->key);
        else if (field->kind == FIELD_SCORE)
            *(double *)value = field_score(line->json, field->key);
        else
            *(bool *)value = json_is_true(json_object_get(line->json, field->key));
    }
}

double field_score(const json_t *object, const char *key)
{
    return json_is_null(json_object_get(object, key)) ? NAN : field_real(object, key);
}

uint64_t field_number(const json_t *object, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

double field_real(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

const char *field_text(struct fields *fields, const char *key)
{
    char hex_key[32];
    snprintf(hex_key, sizeof hex_key, "%s_hex", key);
    const char *hex = json_string_value(json_object_get(fields->json, hex_key));
    if (!hex)
        return json_string_value(json_object_get(fields->json, key));
    size_t length = strlen(hex) / 2;
    char *bytes = arena_take(&fields->names, length + 1);
    fields->has_missing_field |= !hex_decode(hex, (uint8_t *)bytes, length);
    return bytes;
}

const char *field_required(struct fields *fields, const char *key)
{
    const char *value = field_text(fields, key);
    fields->has_missing_field |= !value;
    return value;
}
