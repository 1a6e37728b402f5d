libluckypipe_a_SOURCES += \
	src/run/cache.c src/run/cache.h \
	src/run/cache_entries.c src/run/cache_entries.h \
	src/run/queue.c src/run/queue.h \
	src/run/request.h \
	src/run/results.h \
	src/run/runner.c src/run/runner.h \
	src/run/source_run.c src/run/source_run.h \
	src/run/build/build.c src/run/build/build.h \
	src/run/build/builder.c src/run/build/builder.h \
	src/run/build/built_program.c src/run/build/built_program.h \
	src/run/build/compile_error.c src/run/build/compile_error.h \
	src/run/build/headers.c src/run/build/headers.h \
	src/run/build/java.c src/run/build/java.h \
	src/run/build/language.c src/run/build/language.h \
	src/run/build/package_files.c src/run/build/package_files.h \
	src/run/build/precompiling.c src/run/build/precompiling.h \
	src/run/build/resolve.c src/run/build/resolve.h \
	src/run/build/sources.c src/run/build/sources.h \
	src/run/build/template.c src/run/build/template.h \
	src/run/build/tool_facts.c \
	src/run/build/toolchain.c src/run/build/toolchain.h \
	src/run/build/toolchain_hash.c \
	src/run/build/windows_formats.c src/run/build/windows_formats.h \
	src/run/evaluate/call.c src/run/evaluate/call.h \
	src/run/evaluate/checker_result.c src/run/evaluate/checker_result.h \
	src/run/evaluate/evaluate.c src/run/evaluate/evaluate.h \
	src/run/evaluate/grader.c src/run/evaluate/grader.h \
	src/run/evaluate/testcase.h \
	src/run/sandbox/box.c src/run/sandbox/box.h \
	src/run/sandbox/broker.c src/run/sandbox/broker.h \
	src/run/sandbox/bubblewrap.c src/run/sandbox/bubblewrap.h \
	src/run/sandbox/confinement.c src/run/sandbox/confinement.h \
	src/run/sandbox/error_line.c src/run/sandbox/error_line.h \
	src/run/sandbox/exit_info.c src/run/sandbox/exit_info.h \
	src/run/sandbox/file_bundle.c src/run/sandbox/file_bundle.h \
	src/run/sandbox/isolation.h \
	src/run/sandbox/landlock.c src/run/sandbox/landlock.h \
	src/run/sandbox/launch.c src/run/sandbox/launch.h \
	src/run/sandbox/messages.c src/run/sandbox/messages.h \
	src/run/sandbox/privileges.c src/run/sandbox/privileges.h \
	src/run/sandbox/process_usage.c src/run/sandbox/process_usage.h \
	src/run/sandbox/sandbox.c src/run/sandbox/sandbox.h \
	src/run/sandbox/spawn.c src/run/sandbox/spawn.h \
	src/run/sandbox/supervisor.c src/run/sandbox/supervisor.h \
	src/run/sandbox/syscall_filter.c src/run/sandbox/syscall_filter.h \
	src/run/sandbox/watch.c src/run/sandbox/watch.h \
	src/run/search/bisection.c src/run/search/bisection.h \
	src/run/search/editing.c src/run/search/editing.h \
	src/run/search/edits.c src/run/search/edits.h \
	src/run/search/finding.c src/run/search/finding.h \
	src/run/search/lists.c src/run/search/lists.h \
	src/run/search/reseeding.c src/run/search/reseeding.h \
	src/run/search/search.c src/run/search/search.h \
	src/run/search/shrink.c src/run/search/shrink.h \
	src/run/search/steps.c src/run/search/steps.h \
	src/run/search/tokens.c src/run/search/tokens.h \
	src/run/search/trial.c src/run/search/trial.h \
	src/run/search/value_edits.c src/run/search/value_edits.h \
	src/run/search/walk.c src/run/search/walk.h \
	src/run/search/word_edits.c src/run/search/word_edits.h \
	src/run/steps/answers.c src/run/steps/answers.h \
	src/run/steps/attempt.c src/run/steps/attempt.h \
	src/run/steps/declared_results.c src/run/steps/declared_results.h \
	src/run/steps/expectations.c src/run/steps/expectations.h \
	src/run/steps/failure_hints.c src/run/steps/failure_hints.h \
	src/run/steps/generation.c src/run/steps/generation.h \
	src/run/steps/inputs.c src/run/steps/inputs.h \
	src/run/steps/package_run.c src/run/steps/package_run.h \
	src/run/steps/plan.c src/run/steps/plan.h \
	src/run/steps/scoring.c src/run/steps/scoring.h \
	src/run/steps/self_tests.c src/run/steps/self_tests.h \
	src/run/steps/solution_result.c src/run/steps/solution_result.h \
	src/run/steps/stored_answers.c src/run/steps/stored_answers.h \
	src/run/steps/table.c src/run/steps/table.h \
	src/run/steps/test_results.c src/run/steps/test_results.h \
	src/run/steps/time_limits.c src/run/steps/time_limits.h \
	src/run/steps/verdicts.c src/run/steps/verdicts.h
