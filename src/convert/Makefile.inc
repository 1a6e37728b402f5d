libluckypipe_a_SOURCES += \
	src/convert/conversion.h \
	src/convert/convert.c src/convert/convert.h \
	src/convert/drafting.c \
	src/convert/options.h \
	src/convert/pictures.c \
	src/convert/programs.c src/convert/programs.h \
	src/convert/statements.c \
	src/convert/target/adapter.h \
	src/convert/target/adapter_around.c \
	src/convert/target/adapter_within.c \
	src/convert/target/dmoj.c \
	src/convert/target/exporter.c src/convert/target/exporter.h \
	src/convert/target/fit.c \
	src/convert/target/fit_programs.c \
	src/convert/target/fit_rules.c \
	src/convert/target/flatten.c \
	src/convert/target/fps.c \
	src/convert/target/hydro.c \
	src/convert/target/kattis.c \
	src/convert/target/kattis_data.c src/convert/target/kattis_data.h \
	src/convert/target/kattis_programs.c \
	src/convert/target/luogu.c \
	src/convert/target/pictures.c src/convert/target/pictures.h \
	src/convert/target/plain.c \
	src/convert/target/qduoj.c \
	src/convert/target/statement_text.c src/convert/target/statement_text.h \
	src/convert/target/target.h \
	src/convert/target/targets.c \
	src/convert/target/yaml_write.c src/convert/target/yaml_write.h
