#include "report/jsonl_audit.h"

#include "package/formats/configuration.h"

#include <string.h>

struct problem_lines {
    struct audit_record audit;
    json_t *mistakes;              /* their lines */
    struct vector names, suffices; /* by test */
    json_t *columns;               /* each test's, by the name that the mistakes have for it */
    size_t passed[2];              /* lines of each kind, in the second pass */
};

static const char *keep(struct audit_reading *self, struct fields *fields, const char *key)
{
    const char *text = field_text(fields, key),
               *copy = text ? arena_copy(&self->texts, text) : NULL;
    return copy;
}

static enum run_verdict read_verdict(struct fields *fields)
{
    const char *name = field_required(fields, "verdict");
    for (enum run_verdict verdict = RUN_AC; name && verdict < RUN_SKIPPED; verdict++)
        if (strcmp(name, run_verdict_name(verdict)) == 0)
            return verdict;
    fields->has_missing_field = true;
    return RUN_SKIPPED;
}

static bool take_column(struct audit_reading *self, struct fields *fields, struct record *record)
{
    uint64_t column = field_number(fields->json, "column");
    if (column == 1)
        self->names.count = self->runs.count = 0;
    const char *name = keep(self, fields, "test");
    fields->has_missing_field |= !name || column != self->names.count + 1;
    vector_add(&self->names, &name, sizeof name);
    vector_add(&self->runs, &(struct run_record){.verdict = RUN_SKIPPED},
               sizeof(struct run_record));
    bool is_last = column == field_number(fields->json, "columns");
    self->columns = (struct columns_record){is_last ? keep(self, fields, "package") : NULL,
                                            true,
                                            is_last ? self->names.count : 0,
                                            self->names.items,
                                            NULL,
                                            false,
                                            configuration_flag(fields->json, "pass_fail")};
    *record = (struct record){.type = RECORD_COLUMNS, .columns = self->columns};
    return is_last;
}

static void read_subtasks(struct audit_reading *self, struct fields *fields,
                          struct solution_result *solution)
{
    json_t *line = fields->json;
    const json_t *list = json_object_get(line, "subtasks");
    self->subtasks.count = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        fields->json = json_array_get(list, i);
        const char *verdict = configuration_text(fields->json, "verdict");
        struct subtask_record subtask = {.verdict = RUN_SKIPPED,
                                         .seconds = (float)field_real(fields->json, "seconds")};
        if (!verdict || strcmp(verdict, run_verdict_name(RUN_SKIPPED)) != 0)
            subtask.verdict = read_verdict(fields);
        fields_read(fields, subtask_fields, &subtask);
        vector_add(&self->subtasks, &subtask, sizeof subtask);
    }
    fields->json = line;
    solution->subtasks = self->subtasks.items;
    solution->subtask_count = self->subtasks.count;
}

static bool take_solution(struct audit_reading *self, struct fields *fields, bool is_run,
                          struct record *record)
{
    const json_t *line = fields->json;
    struct run_record *runs = self->runs.items;
    uint64_t column = field_number(line, "column");
    if (self->columns.count == 0)
        return error_set(fields->error,
                         "only the reports of verify, validate and audit can be merged");
    for (size_t i = 0; self->has_runs_of_last && i < self->columns.count; i++)
        runs[i] = (struct run_record){.verdict = RUN_SKIPPED};
    self->has_runs_of_last = !is_run;
    if (is_run && column > 0 && column <= self->columns.count)
        runs[column - 1] =
            (struct run_record){read_verdict(fields), (float)field_real(line, "seconds"),
                                (uint32_t)field_number(line, "kib")};
    if (is_run)
        return false;
    struct solution_result own = {.name = field_required(fields, "solution"),
                                  .verdict = read_verdict(fields),
                                  .columns = &self->columns,
                                  .intended = field_text(fields, "intended"),
                                  .unexpected_result = field_text(fields, "surprise")};
    fields_read(fields, solution_fields, &own);
    fields_read(fields, wrong_answer_fields, &own);
    read_subtasks(self, fields, &own);
    own.runs = own.verdict == RUN_CE ? NULL : runs;
    fields->has_missing_field |= (own.test && !own.message) ||
                                 configuration_flag(line, "as_intended") != !own.unexpected_result;
    *record = (struct record){.type = RECORD_SOLUTION, .solution = own};
    return true;
}

static struct problem_lines *problem_at(const struct audit_reading *self, size_t index)
{
    return (struct problem_lines *)self->problems.items + index;
}

static bool is_of(const struct problem_lines *lines, struct fields *fields)
{
    const char *package = field_text(fields, "package"),
               *problem = field_required(fields, "problem");
    return problem && strcmp(lines->audit.problem->name, problem) == 0 &&
           (package && lines->audit.package ? strcmp(package, lines->audit.package) == 0
                                            : package == lines->audit.package);
}

static void note_mistake(struct audit_reading *self, struct fields *fields)
{
    const char *name = field_required(fields, "problem");
    if (self->problems.count == 0 || !is_of(problem_at(self, self->problems.count - 1), fields)) {
        struct problem_lines lines = {.audit.package = keep(self, fields, "package")};
        for (size_t i = 0; name && problems[i]; i++)
            lines.audit.problem = problems[i]->mistakes && strcmp(problems[i]->name, name) == 0
                                      ? problems[i]
                                      : lines.audit.problem;
        fields->has_missing_field |= !lines.audit.problem;
        if (fields->has_missing_field)
            return;
        vector_add(&self->problems, &lines, sizeof lines);
        problem_at(self, self->problems.count - 1)->mistakes = json_array();
        problem_at(self, self->problems.count - 1)->columns = json_object();
    }
    json_array_append(problem_at(self, self->problems.count - 1)->mistakes, fields->json);
}

/* Problems come in the same order as with their mistakes. */
static void note_coverage(struct audit_reading *self, struct fields *fields)
{
    while (self->first_uncovered < self->problems.count &&
           !is_of(problem_at(self, self->first_uncovered), fields))
        self->first_uncovered++;
    const char *name = keep(self, fields, "test"),
               *shown = configuration_text(fields->json, "test");
    fields->has_missing_field |= !name || !shown || self->first_uncovered == self->problems.count;
    if (fields->has_missing_field)
        return;
    struct problem_lines *lines = problem_at(self, self->first_uncovered);
    json_object_set_new(lines->columns, shown, json_integer((json_int_t)lines->names.count + 1));
    vector_add(&lines->names, &name, sizeof name);
    vector_add(&lines->suffices, &(bool){configuration_flag(fields->json, "suffices")},
               sizeof(bool));
}

/* Returns false if the catalog has no such mistake. */
static bool find_mistake(const struct problem *problem, const json_t *line,
                         struct mistake_record *record)
{
    const char *name = configuration_text(line, "mistake");
    for (size_t i = 0; name && i < MISTAKE_LIMIT; i++) {
        if ((mistakes_of(problem) & mistake_bit(i)) &&
            strcmp(problem->mistakes->at(i)->name, name) == 0) {
            *record = (struct mistake_record){problem->mistakes->at(i), mistake_bit(i),
                                              field_score(line, "score")};
            return true;
        }
    }
    return false;
}

static bool assemble(struct audit_reading *self, struct fields *fields, struct problem_lines *lines)
{
    struct audit_record *audit = &lines->audit;
    struct mistake_record *mistakes =
        arena_take(&self->texts, json_array_size(lines->mistakes) * sizeof *mistakes);
    uint64_t *caught = arena_take(&self->texts, (lines->names.count + 1) * sizeof *caught);
    *audit = (struct audit_record){audit->package,
                                   audit->problem,
                                   json_array_size(lines->mistakes),
                                   lines->names.count,
                                   mistakes,
                                   .names = lines->names.items,
                                   .caught = caught,
                                   .suffices = lines->suffices.items};
    for (size_t m = 0; m < audit->mistake_count; m++) {
        const json_t *line = json_array_get(lines->mistakes, m),
                     *catchers = json_object_get(line, "caught_by");
        if (lines->names.count == 0 || !find_mistake(audit->problem, line, &mistakes[m]))
            return error_set(
                fields->error,
                "it has a mistake that this release does not know, or lacks its coverage");
        for (size_t i = 0; i < json_array_size(catchers); i++) {
            const char *name = json_string_value(json_array_get(catchers, i));
            if (name && field_number(lines->columns, name) > 0)
                caught[field_number(lines->columns, name) - 1] |= mistakes[m].bit;
        }
        audit->most = field_score(line, "out_of");
        audit->survivors |= configuration_flag(line, "survives") ? mistakes[m].bit : 0;
        audit->known |= configuration_flag(line, "known") ? mistakes[m].bit : 0;
        audit->caught_once |= json_array_size(catchers) == 1 ? mistakes[m].bit : 0;
    }
    return true;
}

/* The first line of each kind stands for the whole of a problem's. */
static bool take_audit(struct audit_reading *self, struct fields *fields, bool is_coverage,
                       struct record *record)
{
    if (!self->is_second_pass)
        (is_coverage ? note_coverage : note_mistake)(self, fields);
    if (!self->is_second_pass || self->next[is_coverage] == self->problems.count)
        return false;
    struct problem_lines *lines = problem_at(self, self->next[is_coverage]);
    bool is_first = lines->passed[is_coverage]++ == 0;
    self->next[is_coverage] +=
        lines->passed[is_coverage] ==
        (is_coverage ? lines->names.count : json_array_size(lines->mistakes));
    *record = (struct record){.type = is_coverage ? RECORD_COVERAGE : RECORD_MISTAKES,
                              .audit = &lines->audit};
    return is_first && (lines->audit.mistakes || assemble(self, fields, lines));
}

bool audit_reading_take(struct audit_reading *reading, struct fields *fields, const char *type,
                        struct record *record)
{
    if (strcmp(type, "column") == 0)
        return take_column(reading, fields, record);
    if (words_contain("run solution ", type))
        return take_solution(reading, fields, strcmp(type, "run") == 0, record);
    if (words_contain("mistake coverage ", type))
        return take_audit(reading, fields, strcmp(type, "coverage") == 0, record);
    return false;
}

void audit_reading_free(struct audit_reading *reading)
{
    for (size_t i = 0; i < reading->problems.count; i++) {
        json_decref(problem_at(reading, i)->mistakes);
        json_decref(problem_at(reading, i)->columns);
        vector_free(&problem_at(reading, i)->names);
        vector_free(&problem_at(reading, i)->suffices);
    }
    vector_free(&reading->problems);
    vector_free(&reading->names);
    vector_free(&reading->runs);
    vector_free(&reading->subtasks);
    arena_free(&reading->texts);
    *reading = (struct audit_reading){0};
}
