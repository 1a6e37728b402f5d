libluckypipe_a_SOURCES += \
	src/convert/carrying.c \
	src/convert/conversion.h \
	src/convert/convert.c src/convert/convert.h \
	src/convert/drafting.c \
	src/convert/metadata.c src/convert/metadata.h \
	src/convert/options.h \
	src/convert/pictures.c \
	src/convert/program_text.c src/convert/program_text.h \
	src/convert/programs.c src/convert/programs.h \
	src/convert/statements.c \
	src/convert/test_points.c src/convert/test_points.h \
	src/convert/target/adapter.h \
	src/convert/target/adapter_around.c \
	src/convert/target/adapter_texts.c src/convert/target/adapter_texts.h \
	src/convert/target/adapter_within.c \
	src/convert/target/calling.c src/convert/target/calling.h \
	src/convert/target/dmoj.c \
	src/convert/target/exporter.c src/convert/target/exporter.h \
	src/convert/target/fit.c \
	src/convert/target/fit_programs.c \
	src/convert/target/fit_rules.c \
	src/convert/target/flatten.c \
	src/convert/target/fps.c \
	src/convert/target/hydro.c \
	src/convert/target/hydro_programs.c src/convert/target/hydro_programs.h \
	src/convert/target/kattis.c \
	src/convert/target/kattis_data.c src/convert/target/kattis_data.h \
	src/convert/target/kattis_programs.c \
	src/convert/target/kattis_statements.c src/convert/target/kattis_statements.h \
	src/convert/target/luogu.c \
	src/convert/target/pictures.c src/convert/target/pictures.h \
	src/convert/target/plain.c \
	src/convert/target/qduoj.c \
	src/convert/target/statement_text.c src/convert/target/statement_text.h \
	src/convert/target/target.h \
	src/convert/target/targets.c \
	src/convert/target/yaml_write.c src/convert/target/yaml_write.h
