libluckypipe_a_SOURCES += \
	src/package/compare/answering.c src/package/compare/answering.h \
	src/package/compare/blobs.c src/package/compare/blobs.h \
	src/package/compare/comparator.c src/package/compare/comparator.h \
	src/package/compare/comparison.c src/package/compare/comparison.h \
	src/package/compare/form.c src/package/compare/form.h \
	src/package/compare/gap.h \
	src/package/compare/line_ends.c src/package/compare/line_ends.h \
	src/package/compare/shape.c src/package/compare/shape.h \
	src/package/compare/spacing.c src/package/compare/spacing.h \
	src/package/compare/stripped_md5.c src/package/compare/stripped_md5.h \
	src/package/compare/survey.c src/package/compare/survey.h \
	src/package/compare/token.c src/package/compare/token.h \
	src/package/formats/bapctools.c src/package/formats/bapctools.h \
	src/package/formats/bapctools_entry.c src/package/formats/bapctools_entry.h \
	src/package/formats/builder.c src/package/formats/builder.h \
	src/package/formats/builder_steps.c src/package/formats/builder_steps.h \
	src/package/formats/configuration.c src/package/formats/configuration.h \
	src/package/formats/constants.c src/package/formats/constants.h \
	src/package/formats/declarations.c src/package/formats/declarations.h \
	src/package/formats/dmoj.c src/package/formats/dmoj.h \
	src/package/formats/dmoj_programs.c \
	src/package/formats/domjudge.c \
	src/package/formats/domjudge_scoring.c \
	src/package/formats/folders.c src/package/formats/folders.h \
	src/package/formats/hustoj.c \
	src/package/formats/hydro.c src/package/formats/hydro.h \
	src/package/formats/hydro_names.c \
	src/package/formats/hydro_settings.c \
	src/package/formats/kattis.c src/package/formats/kattis.h \
	src/package/formats/kattis_data.c src/package/formats/kattis_data.h \
	src/package/formats/kattis_flags.c \
	src/package/formats/kattis_intents.c \
	src/package/formats/kattis_programs.c \
	src/package/formats/kattis_scoring.c \
	src/package/formats/kattis_self_tests.c \
	src/package/formats/lemon.c \
	src/package/formats/library_checker.c src/package/formats/library_checker.h \
	src/package/formats/library_checker_programs.c \
	src/package/formats/luogu.c \
	src/package/formats/manifests.c src/package/formats/manifests.h \
	src/package/formats/packages.c src/package/formats/packages.h \
	src/package/formats/polygon.c src/package/formats/polygon.h \
	src/package/formats/polygon_names.c \
	src/package/formats/polygon_programs.c \
	src/package/formats/programs.c src/package/formats/programs.h \
	src/package/formats/qduoj.c \
	src/package/formats/settings.c src/package/formats/settings.h \
	src/package/formats/unread.c \
	src/package/formats/xml_tree.c \
	src/package/formats/yaml.c \
	src/package/model/aliases.c src/package/model/aliases.h \
	src/package/model/alignment.c src/package/model/alignment.h \
	src/package/model/dataset.c src/package/model/dataset.h \
	src/package/model/fault.c src/package/model/fault.h \
	src/package/model/fetch.c src/package/model/fetch.h \
	src/package/model/groups.c src/package/model/groups.h \
	src/package/model/loose.c src/package/model/loose.h \
	src/package/model/model.h \
	src/package/model/program.c src/package/model/program.h \
	src/package/model/protocol.c src/package/model/protocol.h \
	src/package/model/scheme.c src/package/model/scheme.h \
	src/package/model/score_rules.c src/package/model/score_rules.h \
	src/package/model/warnings.c src/package/model/warnings.h
