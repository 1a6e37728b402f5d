# After a change here or in configure.ac, run autoreconf and commit what it writes.

AM_CPPFLAGS = -I$(srcdir)/src -include src/config.h
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 \
	-Wstrict-prototypes -Wmissing-prototypes -Wvla $(WERROR)
ARFLAGS = cr
LDADD = libluckypipe.a

bin_PROGRAMS = luckypipe
luckypipe_SOURCES = \
	src/cli/console.c src/cli/console.h \
	src/cli/destination.c src/cli/destination.h \
	src/cli/help.c src/cli/help.h \
	src/cli/job.c src/cli/job.h \
	src/cli/main.c \
	src/cli/options.c src/cli/options.h \
	src/cli/process.c src/cli/process.h \
	src/cli/progress.c src/cli/progress.h \
	src/cli/reporting.c src/cli/reporting.h \
	src/cli/solve.c \
	src/cli/solve_consumer.c src/cli/solve_consumer.h \
	src/cli/source_list.c src/cli/source_list.h \
	src/cli/validate.c \
	src/cli/verify.c

noinst_LIBRARIES = libluckypipe.a
libluckypipe_a_SOURCES = \
	src/base/array.h \
	src/base/buffer.c src/base/buffer.h \
	src/base/cancel.c src/base/cancel.h \
	src/base/error.c src/base/error.h \
	src/base/file.c src/base/file.h \
	src/base/identity.c src/base/identity.h \
	src/base/path.c src/base/path.h \
	src/base/remove.c src/base/remove.h \
	src/base/sha256.c src/base/sha256.h \
	src/base/system.c src/base/system.h \
	src/base/table.c src/base/table.h \
	src/base/tree.c src/base/tree.h \
	src/base/utf8.c src/base/utf8.h \
	src/text/avx2.c \
	src/text/avx512.c \
	src/text/bytes.h \
	src/text/escape.c src/text/escape.h \
	src/text/kernel.c src/text/kernel.h \
	src/text/lanes.h \
	src/text/scalar.c \
	src/problem/draw.c src/problem/draw.h \
	src/problem/draw_generator.c \
	src/problem/generator.c src/problem/generator.h \
	src/problem/lucky.c src/problem/lucky.h \
	src/problem/lucky_generator.c \
	src/problem/lucky_table.c src/problem/lucky_table.h \
	src/problem/parser.c src/problem/parser.h \
	src/problem/parser_fault.c src/problem/parser_fault.h \
	src/problem/problem.c src/problem/problem.h \
	src/problem/subsequence.c src/problem/subsequence.h \
	src/input/catalog.c src/input/catalog.h \
	src/input/decompress.c src/input/decompress.h \
	src/input/directory.c src/input/directory.h \
	src/input/feed.c src/input/feed.h \
	src/input/fingerprint.c src/input/fingerprint.h \
	src/input/generated.c src/input/generated.h \
	src/input/inflate.c src/input/inflate.h \
	src/input/inflater.h \
	src/input/layout.c src/input/layout.h \
	src/input/member.h \
	src/input/name.c src/input/name.h \
	src/input/reader.c src/input/reader.h \
	src/input/single.c src/input/single.h \
	src/input/sniff.c src/input/sniff.h \
	src/input/source.c src/input/source.h \
	src/input/stream.c src/input/stream.h \
	src/input/tar.c src/input/tar.h \
	src/input/tar_links.c src/input/tar_links.h \
	src/input/zip.h \
	src/input/zip_directory.c \
	src/input/zip_end.c src/input/zip_end.h \
	src/input/zip_extra.c src/input/zip_extra.h \
	src/input/zip_member.c \
	src/input/zip_method.c src/input/zip_method.h \
	src/input/zlib_step.h \
	src/check/difference.c src/check/difference.h \
	src/check/evidence.c src/check/evidence.h \
	src/check/normal.c src/check/normal.h \
	src/check/pairing.c src/check/pairing.h \
	src/check/survey.c src/check/survey.h \
	src/output/access.c src/output/access.h \
	src/output/earlier.c src/output/earlier.h \
	src/output/finding.c src/output/finding.h \
	src/output/lock.c src/output/lock.h \
	src/output/manifest.c src/output/manifest.h \
	src/output/pack.c src/output/pack.h \
	src/output/report.c src/output/report.h \
	src/output/report_jsonl.c \
	src/output/report_junit.c \
	src/output/report_tap.c \
	src/output/report_text.c \
	src/output/result.c src/output/result.h \
	src/output/staging.c src/output/staging.h \
	src/output/stamp.c src/output/stamp.h \
	src/pipeline/collector.c \
	src/pipeline/packer.c \
	src/pipeline/pipeline.c src/pipeline/pipeline.h \
	src/pipeline/ring.c src/pipeline/ring.h \
	src/pipeline/slot.h \
	src/pipeline/worker.c
if HAVE_ISAL
libluckypipe_a_SOURCES += src/input/inflater_isal.c
else
libluckypipe_a_SOURCES += src/input/inflater_zlib.c
endif

dist_bin_SCRIPTS = scripts/luckypipe-slurm
dist_man_MANS = docs/luckypipe-slurm.1 docs/luckypipe.1
dist_doc_DATA = \
	NEWS \
	README.md \
	docs/architecture.md \
	docs/commands.md \
	docs/development.md \
	docs/formats.md \
	docs/performance.md \
	docs/problems.md \
	docs/recipes.md \
	docs/sources.md

# Bash looks for a file with the command's name.
completiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/scripts/completion.bash '$(DESTDIR)$(completiondir)/luckypipe'
uninstall-local:
	rm -f '$(DESTDIR)$(completiondir)/luckypipe'

unit_tests = \
	tests/unit/inflater.test \
	tests/unit/kernels.test \
	tests/unit/layout.test \
	tests/unit/lucky_table.test \
	tests/unit/normal.test \
	tests/unit/parser.test \
	tests/unit/ring.test \
	tests/unit/subsequence.test
tests_unit_inflater_test_SOURCES = tests/unit/inflater.c
tests_unit_kernels_test_SOURCES = tests/unit/kernels.c
tests_unit_layout_test_SOURCES = tests/unit/layout.c tests/support/properties.c
tests_unit_lucky_table_test_SOURCES = tests/unit/lucky_table.c
tests_unit_normal_test_SOURCES = tests/unit/normal.c tests/support/properties.c
tests_unit_parser_test_SOURCES = tests/unit/parser.c tests/support/properties.c
tests_unit_ring_test_SOURCES = tests/unit/ring.c
tests_unit_subsequence_test_SOURCES = tests/unit/subsequence.c

cli_tests = \
	tests/cli/batch.test \
	tests/cli/damage.test \
	tests/cli/determinism.test \
	tests/cli/faults.test \
	tests/cli/generate.test \
	tests/cli/names.test \
	tests/cli/reports.test \
	tests/cli/results.test \
	tests/cli/slurm.test \
	tests/cli/sources.test \
	tests/cli/text.test \
	tests/cli/usage.test \
	tests/cli/validate.test \
	tests/cli/verify.test

check_PROGRAMS = $(unit_tests) tests/support/solution tests/support/luckypipe-faulty
tests_support_luckypipe_faulty_SOURCES = $(luckypipe_SOURCES) tests/support/faults.c
tests_support_luckypipe_faulty_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc \
	-Wl,--wrap=strdup,--wrap=renameat,--wrap=renameat2,--wrap=syncfs \
	-Wl,--wrap=flock,--wrap=newlocale

TESTS = $(unit_tests) $(cli_tests)
TEST_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
AM_TESTS_ENVIRONMENT = BUILD_DIR='$(abs_builddir)'; export BUILD_DIR;

EXTRA_PROGRAMS = tests/bench/corpus
CLEANFILES = $(EXTRA_PROGRAMS)
bench: luckypipe tests/bench/corpus tests/support/solution
	python3 -B $(srcdir)/tests/bench/run.py $(BENCH)

fuzz:
	$(srcdir)/tests/fuzz/run

.PHONY: bench fuzz

EXTRA_DIST = \
	$(cli_tests) \
	data \
	scripts/check \
	scripts/completion.bash \
	scripts/lint \
	scripts/packages.sh \
	scripts/quickstart \
	tests/bench/corpora.py \
	tests/bench/run.py \
	tests/fuzz \
	tests/support/craft.py \
	tests/support/mutate.py \
	tests/support/properties.h \
	tests/support/tap.h \
	tests/support/tap.sh \
	tests/support/with-slurm
