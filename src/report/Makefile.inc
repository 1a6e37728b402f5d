libluckypipe_a_SOURCES += \
	src/report/csv.c \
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
	src/report/html/class.c \
	src/report/html/feedback.c src/report/html/feedback.h \
	src/report/html/grid.c \
	src/report/html/html.c \
	src/report/html/page.c src/report/html/page.h \
	src/report/html/subtasks.c \
	src/report/html/survey.c \
	src/report/terminal/console.c src/report/terminal/console.h \
	src/report/terminal/process.c src/report/terminal/process.h \
	src/report/terminal/progress.c src/report/terminal/progress.h
