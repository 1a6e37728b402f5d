libluckypipe_a_SOURCES += \
	src/engine/baseline.c src/engine/baseline.h \
	src/engine/checksums.c src/engine/checksums.h \
	src/engine/destination.c src/engine/destination.h \
	src/engine/engine.c src/engine/engine.h \
	src/engine/forming.c src/engine/forming.h \
	src/engine/inventory.c src/engine/inventory.h \
	src/engine/job.h \
	src/engine/known.c src/engine/known.h \
	src/engine/missing_files.c src/engine/missing_files.h \
	src/engine/programs.c src/engine/programs.h \
	src/engine/readings.c src/engine/readings.h \
	src/engine/reporting.c src/engine/reporting.h \
	src/engine/solution_records.c src/engine/solution_records.h \
	src/engine/source_text.c src/engine/source_text.h \
	src/engine/unused_files.c src/engine/unused_files.h \
	src/engine/uploads.c src/engine/uploads.h \
	src/engine/user_programs.c src/engine/user_programs.h \
	src/engine/verification.c src/engine/verification.h \
	src/engine/oracle/differences.c src/engine/oracle/differences.h \
	src/engine/oracle/identify.c src/engine/oracle/identify.h \
	src/engine/oracle/oracle.c src/engine/oracle/oracle.h \
	src/engine/oracle/reduce.c src/engine/oracle/reduce.h \
	src/engine/oracle/statistics.c src/engine/oracle/statistics.h
