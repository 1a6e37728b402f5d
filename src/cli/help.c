#include "cli/help.h"

#include "stream/inflater.h"
#include "terminal/console.h"

#include <archive.h>
#include <openssl/crypto.h>
#include <zlib.h>

static const char overview[] =
    "Usage: luckypipe COMMAND [OPTION...] [SOURCE...]\n"
    "Answer and check archived test data for lucky-number, lucky-transform and\n"
    "lucky-draw.\n"
    "\n"
    "Commands:\n"
    "  solve      answer every test\n"
    "  verify     check the archived answers\n"
    "  validate   check the inputs against the statement, and survey them\n"
    "  generate   make a dataset\n"
    "\n"
    "Examples:\n"
    "  luckypipe solve -o out tests.tar.gz\n"
    "  luckypipe verify week3.zip\n"
    "  luckypipe validate tests/\n"
    "  luckypipe generate -p lucky-draw -o draw.zip\n"
    "  luckypipe solve --help\n";

static const char solve[] =
    "Usage: luckypipe solve [OPTION...] [SOURCE...]\n"
    "Answer every test.  Without a destination, the answers go to standard output.\n"
    "\n"
    "  -o, --output DEST       write one source's answers and SHA256SUMS to a\n"
    "                          directory, or a .tar, .tar.gz, .tgz, .tar.zst or .zip\n"
    "      --output-dir DIR    write a directory for each source: a.zip gives DIR/a\n"
    "      --manifest-only     print what SHA256SUMS would hold, and write nothing\n"
    "      --with-inputs       copy the inputs beside the answers\n"
    "      --force             replace an existing archive\n"
    "      --skip-unchanged    do not read a source whose result is up to date\n"
    "      --shared            let other runs write other results into DIR meanwhile\n"
    "\n"
    "Examples:\n"
    "  luckypipe solve < 1.in\n"
    "  luckypipe solve -o out tests.tar.gz && cd out && sha256sum -c SHA256SUMS\n"
    "  luckypipe solve --with-inputs -o mended.zip broken.zip\n"
    "  luckypipe solve -q --skip-unchanged --output-dir answers bundles/*.tar.gz\n";

#define REPORT_OPTION "      --report FORMAT     text (default), tap, junit or jsonl\n"

static const char verify[] =
    "Usage: luckypipe verify [--compare MODE] [--report FORMAT] [SOURCE...]\n"
    "Check each archived answer, and show where a wrong one first differs.\n"
    "\n"
    "      --compare MODE      tokens (default): only the words count\n"
    "                          lines: ignore trailing blanks and final empty lines\n"
    "                          exact: every byte counts\n" REPORT_OPTION "\n"
    "Examples:\n"
    "  luckypipe verify week3.zip\n"
    "  luckypipe verify --compare lines --report junit data/*.tar.gz > report.xml\n"
    "  find archive -name '*.zip' -print0 | luckypipe verify -q --null --files-from -\n";

static const char validate[] =
    "Usage: luckypipe validate [--report FORMAT] [SOURCE...]\n"
    "Hold each input to the statement's bounds and exact layout, and survey what the\n"
    "valid ones cover.  No answers are needed.\n"
    "\n" REPORT_OPTION "\n"
    "Examples:\n"
    "  luckypipe validate tests/\n"
    "  luckypipe validate -p lucky-transform --report jsonl tests.zip\n";

static const char generate[] =
    "Usage: luckypipe generate -p PROBLEM [OPTION...] -o DEST\n"
    "Make inputs, answers and SHA256SUMS, edge cases first.\n"
    "\n"
    "  -o, --output DEST       a directory, .tar, .tar.gz, .tgz, .tar.zst or .zip\n"
    "      --seed S            the same seed gives the same bytes (default 1)\n"
    "      --tests N           how many tests (default 20)\n"
    "      --queries N         queries or rounds in each; may exceed the statement\n"
    "      --force             replace an existing archive\n"
    "\n"
    "Examples:\n"
    "  luckypipe generate -p lucky-number -o tests.zip\n"
    "  luckypipe generate -p lucky-number --tests 1 --queries 50000000 -o load\n";

static const char sources[] =
    "\n"
    "A SOURCE is a tar (plain, gzip, zstd, xz, bzip2), a zip, a directory or a single\n"
    "test.  With none, or with -, standard input is read.\n"
    "      --files-from FILE   read more sources from FILE, one a line\n"
    "      --null              the list's names end with NUL, as from find -print0\n"
    "      --dry-run           check the command line and list the sources, no more\n"
    "      --lost REASON       report every source as failed, for luckypipe-slurm\n";

static const char common[] =
    "\n"
    "Common options:\n"
    "  -p, --problem NAME      auto (default), lucky-number, lucky-transform or\n"
    "                          lucky-draw\n"
    "  -j, --jobs N            threads (default: the processors this process may use)\n"
    "  -q, --quiet             say nothing unless something is wrong\n"
    "  -v, --verbose           also list skipped files and passed tests\n"
    "  -h, --help              show help, for the command if one is given\n"
    "      --version           show the version, kernel, inflater and libraries\n"
    "\n"
    "Exit status: 0 all is well; 1 the data is at fault; 2 the job could not be done.\n";

void help_print(enum command command)
{
    static const char *const pages[] = {[COMMAND_NONE] = overview,
                                        [SOLVE] = solve,
                                        [VERIFY] = verify,
                                        [VALIDATE] = validate,
                                        [GENERATE] = generate};
    fprintf(console_out, "%s%s%s", pages[command], command == GENERATE ? "" : sources, common);
}

void help_print_version(void)
{
    fprintf(console_out, "luckypipe %s\nkernel: %s\ninflater: %s\nlibraries: zlib %s, %s, %s\n",
            PACKAGE_VERSION, kernel->name, inflater_name(), zlibVersion(), archive_version_string(),
            OpenSSL_version(OPENSSL_VERSION));
}
