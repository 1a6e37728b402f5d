#include "convert/target/kattis_statements.h"

#include "base/array.h"
#include "convert/target/statement_text.h"
#include "package/formats/packages.h"

#define FOLDER "problem_statement/"

/* Keeps a statement that is not TeX as Markdown. */
static void write_original(struct exporter *exporter, struct draft *draft,
                           const struct statement_text *own, const char *name)
{
    struct printing printing;
    if (draft_has_file(draft, name))
        return;
    printing_open(&printing);
    statement_text_print_markdown(printing.out, own);
    export_text(exporter, name, export_keep(exporter, draft, &printing));
    export_note(exporter, NULL,
                "changed: the statement is not TeX; it is kept as %s, and the TeX file has %s",
                name, draft->problem ? "luckypipe's own" : "its source text");
}

/* `language` has two letters, as the format demands. */
static void write_tex(struct exporter *exporter, struct draft *draft,
                      const struct statement_text *own, const char *language)
{
    struct printing printing;
    printing_open(&printing);
    if (own->markup == MARKUP_TEX)
        fputs(own->parts[STATEMENT_TEXT_DESCRIPTION], printing.out);
    else
        statement_text_print_tex(printing.out, draft->title, own);

    char name[64];
    snprintf(name, sizeof name, FOLDER "problem.%.2s.tex", language);
    export_text(exporter, name, export_keep(exporter, draft, &printing));
}

/* Returns the language of the TeX file that it writes. */
static const char *write_main(struct exporter *exporter, struct draft *draft)
{
    const struct statement_text *own = &draft->statement_text;
    bool is_other_markup = own->parts[STATEMENT_TEXT_DESCRIPTION] && own->markup != MARKUP_TEX;
    struct statement_text chosen = is_other_markup && draft->problem
                                       ? statement_text_of_problem(exporter, draft)
                                       : statement_text_choose(exporter, draft);
    const char *language = chosen.language ? chosen.language : "en";
    write_tex(exporter, draft, &chosen, language);
    if (is_other_markup)
        write_original(exporter, draft, own, FOLDER "original.md");
    return language;
}

void kattis_write_statements(struct exporter *exporter, struct draft *draft)
{
    /* Each statement has its own title. */
    if (draft->translations.count > 0)
        json_object_del(draft->metadata, METADATA_OTHER_TITLES);
    if (draft_has_file(draft, FOLDER "problem*.tex"))
        return;
    for (size_t i = 0; !draft_has_file(draft, FOLDER "*") && i < draft->pictures.count; i++)
        export_file_in(exporter, FOLDER, ((const struct draft_file *)draft->pictures.items)[i]);

    const char *main_language = write_main(exporter, draft);
    for (size_t i = 0; i < draft->translations.count; i++) {
        const struct statement_text *own =
            (const struct statement_text *)draft->translations.items + i;
        bool has_tex = strlen(own->language) == 2 && strncmp(own->language, main_language, 2) != 0;
        char name[64];
        snprintf(name, sizeof name, FOLDER "original.%s.md", own->language);
        if (has_tex)
            write_tex(exporter, draft, own, own->language);
        if (!has_tex || own->markup != MARKUP_TEX)
            write_original(exporter, draft, own, name);
    }
}

/* DOMjudge imports a statement only by these names, and shows no file beside it. */
void domjudge_write_page(struct exporter *exporter, struct draft *draft)
{
    static const char *const importable[] = {"problem.pdf",         "problem.html",
                                             "problem.txt",         FOLDER "problem.pdf",
                                             FOLDER "problem.html", FOLDER "problem.txt"};
    for (size_t i = 0; i < COUNT_OF(importable); i++)
        if (draft_has_file(draft, importable[i]))
            return;

    const struct statement_text *own = &draft->statement_text;
    if (draft->page.name) {
        export_file_in(exporter, "", draft->page);
    } else if (own->parts[STATEMENT_TEXT_DESCRIPTION] && own->markup == MARKUP_TEX) {
        export_note(exporter, NULL,
                    "DOMjudge does not import a statement in TeX; add it as problem.pdf");
    } else if (own->parts[STATEMENT_TEXT_DESCRIPTION]) {
        struct printing printing;
        printing_open(&printing);
        statement_text_print_page(exporter, printing.out, draft);
        export_text(exporter, "problem.html", export_keep(exporter, draft, &printing));
    }
}
