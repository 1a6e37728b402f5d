# After a change here, in a Makefile.inc or in configure.ac, run autoreconf and commit what it writes.

AM_CPPFLAGS = -I$(srcdir)/src -include src/config.h
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 \
	-Wstrict-prototypes -Wmissing-prototypes -Wvla $(WERROR)
ARFLAGS = cr
LDADD = libluckypipe.a

bin_PROGRAMS = luckypipe
noinst_LIBRARIES = libluckypipe.a
libluckypipe_a_SOURCES =
include src/cli/Makefile.inc
include src/convert/Makefile.inc
include src/engine/Makefile.inc
include src/report/Makefile.inc
include src/run/Makefile.inc
include src/package/Makefile.inc
include src/pipeline/Makefile.inc
include src/base/Makefile.inc

dist_bin_SCRIPTS = scripts/luckypipe-slurm
dist_man_MANS = docs/luckypipe-slurm.1 docs/luckypipe.1
# In their folders, so that the links between them hold.
nobase_dist_doc_DATA = \
	NEWS \
	README.md \
	data/README.md \
	docs/architecture.md \
	docs/archiving.md \
	docs/commands.md \
	docs/contests.md \
	docs/converting.md \
	docs/development.md \
	docs/formats.md \
	docs/judging.md \
	docs/nightly.md \
	docs/packages.md \
	docs/performance.md \
	docs/problems.md \
	docs/programs.md \
	docs/recipes.md \
	docs/report.png \
	docs/rules.md \
	docs/searching.md \
	docs/setting.md \
	docs/sources.md

# Bash looks for a file with the command's name.
completiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/scripts/completion.bash '$(DESTDIR)$(completiondir)/luckypipe'
uninstall-local:
	rm -f '$(DESTDIR)$(completiondir)/luckypipe'

unit_tests = \
	tests/unit/editing.test \
	tests/unit/hashing.test \
	tests/unit/inflater.test \
	tests/unit/kernels.test \
	tests/unit/layout.test \
	tests/unit/lucky_table.test \
	tests/unit/form.test \
	tests/unit/parser.test \
	tests/unit/protocols.test \
	tests/unit/queue.test \
	tests/unit/quota.test \
	tests/unit/ring.test \
	tests/unit/scorer.test \
	tests/unit/splitting.test \
	tests/unit/store.test \
	tests/unit/subsequence.test
tests_unit_editing_test_SOURCES = tests/unit/editing.c
tests_unit_hashing_test_SOURCES = tests/unit/hashing.c
tests_unit_inflater_test_SOURCES = tests/unit/inflater.c
tests_unit_kernels_test_SOURCES = tests/unit/kernels.c
tests_unit_layout_test_SOURCES = tests/unit/layout.c tests/support/properties.c
tests_unit_lucky_table_test_SOURCES = tests/unit/lucky_table.c
tests_unit_form_test_SOURCES = tests/unit/form.c tests/support/properties.c
tests_unit_parser_test_SOURCES = tests/unit/parser.c tests/support/properties.c
tests_unit_protocols_test_SOURCES = tests/unit/protocols.c
tests_unit_queue_test_SOURCES = tests/unit/queue.c
tests_unit_scorer_test_SOURCES = tests/unit/scorer.c
tests_unit_store_test_SOURCES = tests/unit/store.c
tests_unit_quota_test_SOURCES = tests/unit/quota.c
tests_unit_splitting_test_SOURCES = tests/unit/splitting.c
tests_unit_ring_test_SOURCES = tests/unit/ring.c
tests_unit_subsequence_test_SOURCES = tests/unit/subsequence.c

cli_tests = \
	tests/cli/accounting.test \
	tests/cli/answers.test \
	tests/cli/audit.test \
	tests/cli/bapctools.test \
	tests/cli/baseline.test \
	tests/cli/batch.test \
	tests/cli/cache.test \
	tests/cli/carrying.test \
	tests/cli/class.test \
	tests/cli/contests.test \
	tests/cli/conventions.test \
	tests/cli/convert.test \
	tests/cli/damage.test \
	tests/cli/determinism.test \
	tests/cli/diff.test \
	tests/cli/fairness.test \
	tests/cli/faults.test \
	tests/cli/finding.test \
	tests/cli/generate.test \
	tests/cli/gradebook.test \
	tests/cli/html.test \
	tests/cli/identify.test \
	tests/cli/importing.test \
	tests/cli/intents.test \
	tests/cli/isolation.test \
	tests/cli/judge.test \
	tests/cli/keeping.test \
	tests/cli/landlock.test \
	tests/cli/languages.test \
	tests/cli/links.test \
	tests/cli/manifest.test \
	tests/cli/manual.test \
	tests/cli/mend.test \
	tests/cli/merge.test \
	tests/cli/names.test \
	tests/cli/nested.test \
	tests/cli/packages.test \
	tests/cli/packing.test \
	tests/cli/polygon.test \
	tests/cli/programs.test \
	tests/cli/queue.test \
	tests/cli/reaching.test \
	tests/cli/recipes.test \
	tests/cli/reports.test \
	tests/cli/results.test \
	tests/cli/safety.test \
	tests/cli/scoring.test \
	tests/cli/search.test \
	tests/cli/slurm.test \
	tests/cli/sources.test \
	tests/cli/split.test \
	tests/cli/strong.test \
	tests/cli/structure.test \
	tests/cli/students.test \
	tests/cli/surroundings.test \
	tests/cli/text.test \
	tests/cli/timing.test \
	tests/cli/usage.test \
	tests/cli/validate.test \
	tests/cli/verify.test

check_PROGRAMS = $(unit_tests) tests/support/container tests/support/solution tests/support/luckypipe-faulty \
	tests/support/luckypipe-toy tests/support/wrong_draw tests/support/wrong_lucky
tests_support_luckypipe_toy_SOURCES = $(luckypipe_SOURCES) tests/support/toy_problem.c
tests_support_luckypipe_faulty_SOURCES = $(luckypipe_SOURCES) tests/support/faults.c
tests_support_luckypipe_faulty_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc \
	-Wl,--wrap=strdup,--wrap=renameat,--wrap=renameat2,--wrap=syncfs \
	-Wl,--wrap=flock,--wrap=newlocale,--wrap=landlock_version

TESTS = $(unit_tests) $(cli_tests)
TEST_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
AM_TESTS_ENVIRONMENT = BUILD_DIR='$(abs_builddir)'; export BUILD_DIR;

EXTRA_PROGRAMS = tests/bench/corpus tests/bench/luckypipe-stages
tests_bench_luckypipe_stages_SOURCES = $(luckypipe_SOURCES) tests/bench/stages.c
tests_bench_luckypipe_stages_LDFLAGS = -Wl,--wrap=packer_fill,--wrap=collector_drain,--wrap=splitter_free
CLEANFILES = $(EXTRA_PROGRAMS)
bench: luckypipe $(EXTRA_PROGRAMS) tests/support/container tests/support/solution tests/support/wrong_lucky
	python3 -B $(srcdir)/tests/bench/run.py $(BENCH)

fuzz:
	$(srcdir)/tests/fuzz/run

.PHONY: bench fuzz

EXTRA_DIST = \
	$(cli_tests) \
	data \
	scripts/check \
	scripts/completion.bash \
	scripts/debian \
	scripts/lint \
	scripts/make-deb \
	scripts/packages.sh \
	scripts/quickstart \
	tests/bench/corpora.py \
	tests/bench/run.py \
	tests/fuzz \
	tests/support/agreement.py \
	tests/support/craft.py \
	tests/support/extraction.py \
	tests/support/class.sh \
	tests/support/judging.sh \
	tests/support/manual.py \
	tests/support/compared_alike.py \
	tests/support/judged_alike.py \
	tests/support/checked_alike.py \
	tests/support/judges.py \
	tests/support/made_up.py \
	tests/support/edits.py \
	tests/support/mended.py \
	tests/support/mutate.py \
	tests/support/packages.sh \
	tests/support/programs.sh \
	tests/support/properties.h \
	tests/support/reaching.py \
	tests/support/round_trip.py \
	tests/support/tap.h \
	tests/support/tap.sh \
	tests/support/with-slurm \
	tests/support/wrong.h
