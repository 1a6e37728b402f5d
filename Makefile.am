# After a change here or in configure.ac, run autoreconf and commit what it writes.

AM_CPPFLAGS = -I$(srcdir)/src -include src/config.h
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 \
	-Wstrict-prototypes -Wmissing-prototypes -Wvla $(WERROR)
ARFLAGS = cr
LDADD = libluckypipe.a

bin_PROGRAMS = luckypipe
luckypipe_SOURCES = \
	src/cli/help.c src/cli/help.h \
	src/cli/main.c \
	src/cli/options.c src/cli/options.h \
	src/cli/parse.c src/cli/parse.h

noinst_LIBRARIES = libluckypipe.a
libluckypipe_a_SOURCES = \
	src/base/array.h \
	src/base/attributes.h \
	src/base/buffer.c src/base/buffer.h \
	src/base/cancel.c src/base/cancel.h \
	src/base/crew.c src/base/crew.h \
	src/base/error.c src/base/error.h \
	src/base/file.c src/base/file.h \
	src/base/fingerprint.c src/base/fingerprint.h \
	src/base/identity.c src/base/identity.h \
	src/base/mix.h \
	src/base/path.c src/base/path.h \
	src/base/quota.c src/base/quota.h \
	src/base/remove.c src/base/remove.h \
	src/base/sha256.c src/base/sha256.h \
	src/base/system.c src/base/system.h \
	src/base/table.c src/base/table.h \
	src/base/tree.c src/base/tree.h \
	src/base/utf8.c src/base/utf8.h \
	src/base/words.c src/base/words.h \
	src/check/answering.c src/check/answering.h \
	src/check/blobs.c src/check/blobs.h \
	src/check/comparator.c src/check/comparator.h \
	src/check/comparison.c src/check/comparison.h \
	src/check/form.c src/check/form.h \
	src/check/gap.h \
	src/check/line_ends.c src/check/line_ends.h \
	src/check/shape.c src/check/shape.h \
	src/check/spacing.c src/check/spacing.h \
	src/check/stripped_md5.c src/check/stripped_md5.h \
	src/check/survey.c src/check/survey.h \
	src/check/token.c src/check/token.h \
	src/command/audit/assess.c \
	src/command/audit/audit.c \
	src/command/audit/auditing.h \
	src/command/audit/witnesses.c \
	src/command/command.h \
	src/command/convert/convert.c \
	src/command/convert/converting.h \
	src/command/convert/drafting.c \
	src/command/convert/pictures.c \
	src/command/convert/statements.c \
	src/command/diff/changes.c \
	src/command/diff/configurations.c \
	src/command/diff/diff.c \
	src/command/diff/diffing.h \
	src/command/diff/files.c \
	src/command/diff/keys.c src/command/diff/keys.h \
	src/command/diff/listing.c \
	src/command/diff/losses.c \
	src/command/diff/pairing.c \
	src/command/diff/settings.c \
	src/command/diff/tests.c \
	src/command/generate.c \
	src/command/judge/assignments.c \
	src/command/judge/course.h \
	src/command/judge/judge.c \
	src/command/judge/roll.c \
	src/command/judge/sorting.c \
	src/command/judge/standings.c \
	src/command/mend/changes.c src/command/mend/changes.h \
	src/command/mend/copy.h \
	src/command/mend/copy_archive.c \
	src/command/mend/copy_folder.c \
	src/command/mend/copy_fps.c \
	src/command/mend/copy_item.c \
	src/command/mend/digests.c src/command/mend/digests.h \
	src/command/mend/mend.c \
	src/command/mend/plan.c src/command/mend/plan.h \
	src/command/mend/suspects.c src/command/mend/suspects.h \
	src/command/merge.c \
	src/command/solve/identify.c \
	src/command/solve/jury.c \
	src/command/solve/print.c \
	src/command/solve/solve.c \
	src/command/solve/solving.c src/command/solve/solving.h \
	src/command/solve/store.c \
	src/command/validate.c \
	src/command/verify.c \
	src/container/catalog.c src/container/catalog.h \
	src/container/container.c src/container/container.h \
	src/container/directory.c src/container/directory.h \
	src/container/fps/fps.c src/container/fps/fps.h \
	src/container/fps/xml.c src/container/fps/xml.h \
	src/container/generated.c src/container/generated.h \
	src/container/links.c src/container/links.h \
	src/container/member.h \
	src/container/open.c src/container/open.h \
	src/container/reader.c src/container/reader.h \
	src/container/scan.c src/container/scan.h \
	src/container/seven_zip.c \
	src/container/single.c \
	src/container/tar.c \
	src/container/types.h \
	src/container/zip/directory.c \
	src/container/zip/extra.c src/container/zip/extra.h \
	src/container/zip/member.c \
	src/container/zip/zip.h \
	src/dataset/aliases.c src/dataset/aliases.h \
	src/dataset/alignment.c src/dataset/alignment.h \
	src/dataset/convention.c src/dataset/convention.h \
	src/dataset/dataset.c src/dataset/dataset.h \
	src/dataset/fault.c src/dataset/fault.h \
	src/dataset/groups.c src/dataset/groups.h \
	src/dataset/loose.c src/dataset/loose.h \
	src/dataset/model.h \
	src/dataset/program.c src/dataset/program.h \
	src/dataset/scheme.c src/dataset/scheme.h \
	src/dataset/source.c src/dataset/source.h \
	src/dataset/warnings.c src/dataset/warnings.h \
	src/engine/checksums.c src/engine/checksums.h \
	src/engine/destination.c src/engine/destination.h \
	src/engine/engine.c src/engine/engine.h \
	src/engine/fetch.c src/engine/fetch.h \
	src/engine/inventory.c src/engine/inventory.h \
	src/engine/job.h \
	src/engine/leftovers.c src/engine/leftovers.h \
	src/engine/reporting.c src/engine/reporting.h \
	src/engine/verification.c src/engine/verification.h \
	src/exec/build.c src/exec/build.h \
	src/exec/cache.c src/exec/cache.h \
	src/exec/cell.c src/exec/cell.h \
	src/exec/census.c src/exec/census.h \
	src/exec/complaint.c src/exec/complaint.h \
	src/exec/ending.c src/exec/ending.h \
	src/exec/java.c src/exec/java.h \
	src/exec/kit.h \
	src/exec/language.c src/exec/language.h \
	src/exec/launch.c src/exec/launch.h \
	src/exec/parcel.c src/exec/parcel.h \
	src/exec/precompiling.c src/exec/precompiling.h \
	src/exec/protocol.c src/exec/protocol.h \
	src/exec/queue.c src/exec/queue.h \
	src/exec/recall.c src/exec/recall.h \
	src/exec/request.h \
	src/exec/run.c src/exec/run.h \
	src/exec/sandbox.c src/exec/sandbox.h \
	src/exec/sources.c src/exec/sources.h \
	src/exec/template.c src/exec/template.h \
	src/exec/tool_facts.c \
	src/exec/toolchain.c src/exec/toolchain.h \
	src/exec/toolchain_hash.c \
	src/exec/warden.c src/exec/warden.h \
	src/exec/watch.c src/exec/watch.h \
	src/exec/workshop.c src/exec/workshop.h \
	src/jury/actor.c src/jury/actor.h \
	src/jury/agenda.c \
	src/jury/answer_checks.c src/jury/answer_checks.h \
	src/jury/answers.c \
	src/jury/calling.c src/jury/calling.h \
	src/jury/casting.c src/jury/casting.h \
	src/jury/chores.h \
	src/jury/docket.c src/jury/docket.h \
	src/jury/failure_hints.c \
	src/jury/findings.c \
	src/jury/gathering.c \
	src/jury/headers.c \
	src/jury/inputs.c \
	src/jury/intents.c \
	src/jury/jury.c src/jury/jury.h \
	src/jury/minutes.h \
	src/jury/named.c src/jury/named.h \
	src/jury/performing.c src/jury/performing.h \
	src/jury/probes.c \
	src/jury/records.c \
	src/jury/ruling.c src/jury/ruling.h \
	src/jury/solutions.c \
	src/jury/supply.c src/jury/supply.h \
	src/jury/uploads.c src/jury/uploads.h \
	src/jury/windows_formats.c src/jury/windows_formats.h \
	src/naming/layout.c src/naming/layout.h \
	src/naming/name.c src/naming/name.h \
	src/naming/purpose.c src/naming/purpose.h \
	src/naming/role_words.c src/naming/role_words.h \
	src/naming/selection.c src/naming/selection.h \
	src/oracle/evidence.c src/oracle/evidence.h \
	src/oracle/identify.c src/oracle/identify.h \
	src/oracle/oracle.c src/oracle/oracle.h \
	src/oracle/reduce.c src/oracle/reduce.h \
	src/oracle/signs.c src/oracle/signs.h \
	src/package/builder.c src/package/builder.h \
	src/package/configuration.c src/package/configuration.h \
	src/package/constants.c src/package/constants.h \
	src/package/dmoj.c src/package/dmoj.h \
	src/package/dmoj_programs.c \
	src/package/folders.c src/package/folders.h \
	src/package/hustoj.c \
	src/package/hydro.c src/package/hydro.h \
	src/package/hydro_names.c \
	src/package/hydro_settings.c \
	src/package/kattis.c src/package/kattis.h \
	src/package/kattis_data.c \
	src/package/kattis_generators.c \
	src/package/kattis_intents.c \
	src/package/kattis_programs.c \
	src/package/lemon.c \
	src/package/library_checker.c src/package/library_checker.h \
	src/package/library_checker_programs.c \
	src/package/luogu.c \
	src/package/manifests.c src/package/manifests.h \
	src/package/packages.c src/package/packages.h \
	src/package/polygon.c src/package/polygon.h \
	src/package/polygon_programs.c \
	src/package/programs.c src/package/programs.h \
	src/package/qduoj.c \
	src/package/settings.c src/package/settings.h \
	src/package/unread.c \
	src/package/xml_tree.c \
	src/package/yaml.c \
	src/pipeline/collector.c \
	src/pipeline/packer.c \
	src/pipeline/pipeline.c src/pipeline/pipeline.h \
	src/pipeline/ring.c src/pipeline/ring.h \
	src/pipeline/slot.h \
	src/pipeline/task.c src/pipeline/task.h \
	src/pipeline/worker.c \
	src/problem/draw/audit.c src/problem/draw/audit.h \
	src/problem/draw/draw.c src/problem/draw/draw.h \
	src/problem/draw/generator.c \
	src/problem/draw/mistakes.c \
	src/problem/draw/statement.c \
	src/problem/draw/strong.c \
	src/problem/draw/subsequence.c src/problem/draw/subsequence.h \
	src/problem/generator.c src/problem/generator.h \
	src/problem/lucky/audit.c src/problem/lucky/audit.h \
	src/problem/lucky/generator.c \
	src/problem/lucky/lucky.c src/problem/lucky/lucky.h \
	src/problem/lucky/lucky_table.c src/problem/lucky/lucky_table.h \
	src/problem/lucky/mistakes.c \
	src/problem/lucky/statement.c \
	src/problem/lucky/strong.c \
	src/problem/mistake.c src/problem/mistake.h \
	src/problem/parser.c src/problem/parser.h \
	src/problem/problem.c src/problem/problem.h \
	src/problem/table.c \
	src/publish/access.c src/publish/access.h \
	src/publish/deflate/deflater.c src/publish/deflate/deflater.h \
	src/publish/earlier.c src/publish/earlier.h \
	src/publish/filter.h \
	src/publish/filter_gzip.c \
	src/publish/filter_xz.c \
	src/publish/filter_zstd.c \
	src/publish/lock.c src/publish/lock.h \
	src/publish/result.c src/publish/result.h \
	src/publish/staging.c src/publish/staging.h \
	src/publish/stamp.c src/publish/stamp.h \
	src/publish/writer.c src/publish/writer.h \
	src/publish/writer_archive.c \
	src/publish/writer_folder.c \
	src/publish/writer_zip.c \
	src/report/csv.c \
	src/report/html/class.c \
	src/report/html/grid.c \
	src/report/html/html.c \
	src/report/html/page.c src/report/html/page.h \
	src/report/html/survey.c \
	src/report/jsonl.c \
	src/report/jsonl_audit.c src/report/jsonl_audit.h \
	src/report/jsonl_fields.c src/report/jsonl_fields.h \
	src/report/jsonl_read.c src/report/jsonl_read.h \
	src/report/junit.c \
	src/report/prose.c src/report/prose.h \
	src/report/record.c src/report/record.h \
	src/report/report.c src/report/report.h \
	src/report/tap.c \
	src/report/text.c \
	src/stream/blob.c src/stream/blob.h \
	src/stream/cdata.c src/stream/cdata.h \
	src/stream/decompress.c src/stream/decompress.h \
	src/stream/feed.c src/stream/feed.h \
	src/stream/inflate.c src/stream/inflate.h \
	src/stream/inflater.h \
	src/stream/inflating.c src/stream/inflating.h \
	src/stream/sink.c src/stream/sink.h \
	src/stream/sniff.c src/stream/sniff.h \
	src/stream/split/guess.c src/stream/split/guess.h \
	src/stream/split/splitter.c src/stream/split/splitter.h \
	src/stream/spool.c src/stream/spool.h \
	src/stream/stream.c src/stream/stream.h \
	src/stream/unxz.c src/stream/unxz.h \
	src/stream/zlib_step.h \
	src/target/adapter.h \
	src/target/adapter_around.c \
	src/target/adapter_within.c \
	src/target/dmoj.c \
	src/target/exporter.c src/target/exporter.h \
	src/target/fit.c \
	src/target/fit_programs.c \
	src/target/fit_rules.c \
	src/target/flatten.c \
	src/target/fps.c \
	src/target/hydro.c \
	src/target/kattis.c \
	src/target/kattis_data.c src/target/kattis_data.h \
	src/target/kattis_programs.c \
	src/target/luogu.c \
	src/target/pictures.c src/target/pictures.h \
	src/target/plain.c \
	src/target/qduoj.c \
	src/target/target.h \
	src/target/wording.c src/target/wording.h \
	src/target/yaml_write.c src/target/yaml_write.h \
	src/terminal/console.c src/terminal/console.h \
	src/terminal/process.c src/terminal/process.h \
	src/terminal/progress.c src/terminal/progress.h \
	src/text/avx2.c \
	src/text/avx2_least.c \
	src/text/avx512.c \
	src/text/bytes.h \
	src/text/escape.c src/text/escape.h \
	src/text/kernel.c src/text/kernel.h \
	src/text/lanes.h \
	src/text/scalar.c \
	src/text/sums.c src/text/sums.h
if HAVE_ISAL
libluckypipe_a_SOURCES += src/stream/inflater_isal.c
else
libluckypipe_a_SOURCES += src/stream/inflater_zlib.c
endif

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
	docs/rules.md \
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
	tests/unit/inflater.test \
	tests/unit/kernels.test \
	tests/unit/layout.test \
	tests/unit/lucky_table.test \
	tests/unit/form.test \
	tests/unit/parser.test \
	tests/unit/quota.test \
	tests/unit/ring.test \
	tests/unit/splitting.test \
	tests/unit/subsequence.test
tests_unit_inflater_test_SOURCES = tests/unit/inflater.c
tests_unit_kernels_test_SOURCES = tests/unit/kernels.c
tests_unit_layout_test_SOURCES = tests/unit/layout.c tests/support/properties.c
tests_unit_lucky_table_test_SOURCES = tests/unit/lucky_table.c
tests_unit_form_test_SOURCES = tests/unit/form.c tests/support/properties.c
tests_unit_parser_test_SOURCES = tests/unit/parser.c tests/support/properties.c
tests_unit_quota_test_SOURCES = tests/unit/quota.c
tests_unit_splitting_test_SOURCES = tests/unit/splitting.c
tests_unit_ring_test_SOURCES = tests/unit/ring.c
tests_unit_subsequence_test_SOURCES = tests/unit/subsequence.c

cli_tests = \
	tests/cli/accounting.test \
	tests/cli/answers.test \
	tests/cli/audit.test \
	tests/cli/batch.test \
	tests/cli/cache.test \
	tests/cli/carrying.test \
	tests/cli/class.test \
	tests/cli/conventions.test \
	tests/cli/convert.test \
	tests/cli/damage.test \
	tests/cli/determinism.test \
	tests/cli/diff.test \
	tests/cli/fairness.test \
	tests/cli/faults.test \
	tests/cli/finding.test \
	tests/cli/generate.test \
	tests/cli/html.test \
	tests/cli/identify.test \
	tests/cli/intents.test \
	tests/cli/isolation.test \
	tests/cli/judge.test \
	tests/cli/keeping.test \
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
	tests/cli/recipes.test \
	tests/cli/reports.test \
	tests/cli/results.test \
	tests/cli/safety.test \
	tests/cli/scoring.test \
	tests/cli/slurm.test \
	tests/cli/sources.test \
	tests/cli/split.test \
	tests/cli/strong.test \
	tests/cli/structure.test \
	tests/cli/text.test \
	tests/cli/usage.test \
	tests/cli/validate.test \
	tests/cli/verify.test

check_PROGRAMS = $(unit_tests) tests/support/solution tests/support/luckypipe-faulty \
	tests/support/luckypipe-toy tests/support/wrong_draw tests/support/wrong_lucky
tests_support_luckypipe_toy_SOURCES = $(luckypipe_SOURCES) tests/support/toy_problem.c
tests_support_luckypipe_faulty_SOURCES = $(luckypipe_SOURCES) tests/support/faults.c
tests_support_luckypipe_faulty_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc \
	-Wl,--wrap=strdup,--wrap=renameat,--wrap=renameat2,--wrap=syncfs \
	-Wl,--wrap=flock,--wrap=newlocale

TESTS = $(unit_tests) $(cli_tests)
TEST_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
AM_TESTS_ENVIRONMENT = BUILD_DIR='$(abs_builddir)'; export BUILD_DIR;

EXTRA_PROGRAMS = tests/bench/corpus
CLEANFILES = $(EXTRA_PROGRAMS)
bench: luckypipe tests/bench/corpus tests/support/solution tests/support/wrong_lucky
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
	tests/support/agreement.py \
	tests/support/craft.py \
	tests/support/extraction.py \
	tests/support/judging.sh \
	tests/support/manual.py \
	tests/support/compared_alike.py \
	tests/support/judged_alike.py \
	tests/support/made_up.py \
	tests/support/edits.py \
	tests/support/mended.py \
	tests/support/mutate.py \
	tests/support/packages.sh \
	tests/support/programs.sh \
	tests/support/properties.h \
	tests/support/round_trip.py \
	tests/support/tap.h \
	tests/support/tap.sh \
	tests/support/with-slurm \
	tests/support/wrong.h
