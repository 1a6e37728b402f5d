libluckypipe_a_SOURCES += \
	src/engine/checksums.c src/engine/checksums.h \
	src/engine/destination.c src/engine/destination.h \
	src/engine/engine.c src/engine/engine.h \
	src/engine/fetch.c src/engine/fetch.h \
	src/engine/inventory.c src/engine/inventory.h \
	src/engine/job.h \
	src/engine/readings.c src/engine/readings.h \
	src/engine/reporting.c src/engine/reporting.h \
	src/engine/unused_files.c src/engine/unused_files.h \
	src/engine/verification.c src/engine/verification.h \
	src/engine/jury/actor.c src/engine/jury/actor.h \
	src/engine/jury/agenda.c \
	src/engine/jury/answer_checks.c src/engine/jury/answer_checks.h \
	src/engine/jury/answers.c \
	src/engine/jury/calling.c src/engine/jury/calling.h \
	src/engine/jury/casting.c src/engine/jury/casting.h \
	src/engine/jury/chores.h \
	src/engine/jury/docket.c src/engine/jury/docket.h \
	src/engine/jury/failure_hints.c \
	src/engine/jury/findings.c \
	src/engine/jury/gathering.c \
	src/engine/jury/headers.c \
	src/engine/jury/inputs.c \
	src/engine/jury/intents.c \
	src/engine/jury/jury.c src/engine/jury/jury.h \
	src/engine/jury/minutes.h \
	src/engine/jury/named.c src/engine/jury/named.h \
	src/engine/jury/performing.c src/engine/jury/performing.h \
	src/engine/jury/probes.c \
	src/engine/jury/records.c \
	src/engine/jury/ruling.c src/engine/jury/ruling.h \
	src/engine/jury/solutions.c \
	src/engine/jury/supply.c src/engine/jury/supply.h \
	src/engine/jury/uploads.c src/engine/jury/uploads.h \
	src/engine/jury/windows_formats.c src/engine/jury/windows_formats.h \
	src/engine/oracle/differences.c src/engine/oracle/differences.h \
	src/engine/oracle/identify.c src/engine/oracle/identify.h \
	src/engine/oracle/oracle.c src/engine/oracle/oracle.h \
	src/engine/oracle/reduce.c src/engine/oracle/reduce.h \
	src/engine/oracle/statistics.c src/engine/oracle/statistics.h
