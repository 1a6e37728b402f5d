/* Bash completion and luckypipe-slurm take the options from this text: an option's line starts with
 * two spaces and its letter or four more, and a value's name follows after one space. */
#include "cli/help.h"

#include "base/words.h"
#include "cli/options.h"
#include "pipeline/read/stream/inflater.h"
#include "report/terminal/console.h"

#include <archive.h>
#include <assert.h>
#include <openssl/crypto.h>
#include <string.h>
#include <zlib.h>

enum { COLUMNS = 80, HELP_COLUMN = 26 };

/* Prints words from HELP_COLUMN on, starting in a line that has reached `column`. */
static void print_wrapped(int column, const char *text)
{
    for (size_t length; *text; text += length + (text[length] == ' ')) {
        length = strcspn(text, " ");
        if (column + 1 + (int)length > COLUMNS) {
            fputc('\n', console_out);
            column = 0;
        }
        int gap = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        column += fprintf(console_out, "%*s%.*s", gap, "", (int)length, text);
    }
    fputc('\n', console_out);
}

static void print_option(const struct option_row *row)
{
    char letter[] = {'-', row->letter, ',', '\0'}, words[CHOICES_TEXT_BYTES];
    int column = fprintf(console_out, "  %3s --%s%s%s ", row->letter ? letter : "", row->name,
                         row->value_name ? " " : "", row->value_name ? row->value_name : "");
    print_wrapped(column, row->help);
    if (row->choices)
        print_wrapped(fprintf(console_out, "%*sone of:", HELP_COLUMN, ""),
                      choices_text(row->choices->word, words));
}

/* Prints the options in `names` that are not in `left_out`. */
static void print_options(const char *heading, const char *names, const char *left_out)
{
    fprintf(console_out, "\n%s:\n", heading);
    for (size_t length; *names; names += length + 1) {
        length = strcspn(names, " ");
        const struct option_row *row = option_rows;
        while (strncmp(row->name, names, length) != 0 || row->name[length]) {
            row++;
            assert(row->name);
        }
        if (!words_contain(left_out, row->name))
            print_option(row);
    }
}

static void print_overview(void)
{
    fputs("Usage: luckypipe COMMAND [OPTION...] [SOURCE...]\n"
          "Answer and check archived online-judge test data.\n\nCommands:\n",
          console_out);
    for (size_t i = 0; commands[i]; i++)
        fprintf(console_out, "  %-10s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nExamples:\n"
          "  luckypipe solve -o out tests.tar.gz\n"
          "  luckypipe verify week3.zip\n"
          "  luckypipe generate --strong -p lucky-draw -o draw.zip\n"
          "  luckypipe help solve\n\n" SOURCE_OPERANDS,
          console_out);
    print_options("Options", SOLVING_OPTIONS, "");
}

static void print_command(const struct command *command)
{
    fprintf(console_out, "Usage: luckypipe %s %s\n%s", command->name, command->usage,
            command->about);
    if (command->operands)
        fprintf(console_out, "\n%s", command->operands);
    fprintf(console_out, "\nExamples:\n%s", command->examples);
    print_options("Common options", command->common_options, "");
    print_options("Other options", command->options, command->common_options);
}

void help_print(const struct command *command)
{
    if (command)
        print_command(command);
    else
        print_overview();
    fputs("\n"
          "Exit status: 0 success; 1 the data has a fault; 2 the job could not be done.\n",
          console_out);
}

void help_print_version(void)
{
    fprintf(console_out, "luckypipe %s\nkernel: %s\ninflater: %s\nlibraries: zlib %s, %s, %s\n",
            PACKAGE_VERSION, kernel->name, inflater_name(), zlibVersion(), archive_version_string(),
            OpenSSL_version(OPENSSL_VERSION));
}
