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

void exporter_write(struct exporter *self, struct draft *draft)
{
    self->number++;
    self->files = self->bytes = 0;
    self->has_warned_of_scores = false;
    self->whole.store = self->store;
    choose_folder(self, draft);
    target_fit(self, draft);
    for (size_t i = 0; exporter_is_ok(self) && i < draft->files.count; i++)
        export_file_in(self, "", ((const struct draft_file *)draft->files.items)[i]);
    if (exporter_is_ok(self))
        self->target->write(self, draft);
    if (exporter_is_ok(self))
        target_check_scores(self, draft);
    target_account_for_programs(self, draft);
    export_note(self, NULL, "%zu test%s and %zu sample%s written%s%s", draft->tests.count,
                draft->tests.count == 1 ? "" : "s", draft->samples.count,
                draft->samples.count == 1 ? "" : "s", *self->folder ? " to " : "", self->folder);
    self->draft = NULL;
    json_object_clear(self->said);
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
