luckypipe_SOURCES = src/cli/main.c

libluckypipe_a_SOURCES += \
	src/cli/command.h \
	src/cli/convert.c \
	src/cli/generate.c \
	src/cli/help.c src/cli/help.h \
	src/cli/merge.c \
	src/cli/options.c src/cli/options.h \
	src/cli/parse.c src/cli/parse.h \
	src/cli/suggestion.c src/cli/suggestion.h \
	src/cli/validate.c \
	src/cli/values.c src/cli/values.h \
	src/cli/verify.c \
	src/cli/audit/assess.c \
	src/cli/audit/audit.c \
	src/cli/audit/auditing.h \
	src/cli/audit/counterexamples.c \
	src/cli/audit/searching.c \
	src/cli/diff/changes.c \
	src/cli/diff/configurations.c \
	src/cli/diff/diff.c \
	src/cli/diff/diffing.h \
	src/cli/diff/files.c \
	src/cli/diff/keys.c src/cli/diff/keys.h \
	src/cli/diff/listing.c \
	src/cli/diff/losses.c \
	src/cli/diff/pairing.c \
	src/cli/diff/settings.c \
	src/cli/diff/tests.c \
	src/cli/judge/assignments.c \
	src/cli/judge/class_list.h \
	src/cli/judge/code_files.c src/cli/judge/code_files.h \
	src/cli/judge/download_names.c src/cli/judge/download_names.h \
	src/cli/judge/feedback.c \
	src/cli/judge/folding.c src/cli/judge/folding.h \
	src/cli/judge/gradebook.c src/cli/judge/gradebook.h \
	src/cli/judge/gradebook_rows.c \
	src/cli/judge/identical.c \
	src/cli/judge/identity.c \
	src/cli/judge/judge.c \
	src/cli/judge/placing.c \
	src/cli/judge/references.c src/cli/judge/references.h \
	src/cli/judge/roster.c \
	src/cli/judge/sheet.c src/cli/judge/sheet.h \
	src/cli/judge/sorting.c \
	src/cli/judge/standings.c \
	src/cli/mend/changes.c src/cli/mend/changes.h \
	src/cli/mend/copy.h \
	src/cli/mend/copy_archive.c \
	src/cli/mend/copy_folder.c \
	src/cli/mend/copy_fps.c \
	src/cli/mend/copy_item.c \
	src/cli/mend/digests.c src/cli/mend/digests.h \
	src/cli/mend/in_place.c src/cli/mend/in_place.h \
	src/cli/mend/mend.c \
	src/cli/mend/plan.c src/cli/mend/plan.h \
	src/cli/mend/suspects.c src/cli/mend/suspects.h \
	src/cli/solve/by_programs.c \
	src/cli/solve/identify.c \
	src/cli/solve/print.c \
	src/cli/solve/solve.c \
	src/cli/solve/solving.c src/cli/solve/solving.h \
	src/cli/solve/store.c
