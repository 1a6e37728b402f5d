/* The table of targets, and the steps by which any of them writes a draft. */
#include "convert/target/exporter.h"

const struct target *const targets[] = {
    &target_hydro,    &target_luogu, &target_qduoj, &target_fps, &target_kattis,
    &target_domjudge, &target_dmoj,  &target_plain, NULL,
};

static void choose_folder(struct exporter *self, const struct draft *draft)
{
    enum arrangement arrangement = self->target->arrangement;
    bool is_archive = self->writer->format.layout != PACK_FOLDER;
    bool is_named = self->packages > 1 || (arrangement == ARRANGE_IN_FOLDER && is_archive);
    if (arrangement == ARRANGE_NUMBERED)
        snprintf(self->folder, sizeof self->folder, "%zu/", self->number);
    else if (arrangement != ARRANGE_ONE_FILE && is_named)
        snprintf(self->folder, sizeof self->folder, "%s/", draft->id);
}

static void drop_metadata(struct exporter *self, const struct draft *draft)
{
    struct buffer keys = {0};
    const char *key;
    json_t *value;
    json_object_foreach(draft->metadata, key, value)
    {
        if (keys.length > 0)
            buffer_append(&keys, ", ", strlen(", "));
        buffer_append(&keys, key, strlen(key));
    }
    if (keys.length > 0)
        export_drop(self, NULL, "no-metadata", "what %s has no place for: %.*s",
                    self->target->title, (int)keys.length, keys.bytes);
    buffer_free(&keys);
}

static void write_converted(struct exporter *self, struct draft *draft)
{
    self->target->write(self, draft);
    if (exporter_is_ok(self))
        target_check_scores(self, draft);
    target_account_for_programs(self, draft);
    drop_metadata(self, draft);
}

void exporter_write(struct exporter *self, struct draft *draft)
{
    self->has_warned_of_scores = false;
    target_fit(self, draft);
    if (*self->refusal || !exporter_is_ok(self))
        return;

    self->number++;
    self->nested_files = self->bytes = 0;
    self->whole.store = self->store;
    choose_folder(self, draft);
    if (!draft->is_copied)
        write_converted(self, draft);
    for (size_t i = 0; exporter_is_ok(self) && i < draft->files.count; i++)
        export_file_in(self, "", ((const struct draft_file *)draft->files.items)[i]);
    if (self->target->check_limits)
        self->target->check_limits(self, draft);
    if (draft->is_copied)
        export_note(self, NULL, "it is a %s package already, so all its files are copied unchanged",
                    self->target->title);
    export_note(self, NULL, "%zu test%s and %zu sample%s written%s%s", draft->tests.count,
                draft->tests.count == 1 ? "" : "s", draft->samples.count,
                draft->samples.count == 1 ? "" : "s", *self->folder ? " to " : "", self->folder);
}

void exporter_finish(struct exporter *self)
{
    if (self->target->finish && exporter_is_ok(self))
        self->target->finish(self);
}

void exporter_free(struct exporter *self)
{
    strings_free(&self->notes);
    json_decref(self->said);
}
