libluckypipe_a_SOURCES += \
	src/run/cache.c src/run/cache.h \
	src/run/cache_entries.c src/run/cache_entries.h \
	src/run/queue.c src/run/queue.h \
	src/run/request.h \
	src/run/runner.c src/run/runner.h \
	src/run/build/build.c src/run/build/build.h \
	src/run/build/builder.c src/run/build/builder.h \
	src/run/build/compile_error.c src/run/build/compile_error.h \
	src/run/build/java.c src/run/build/java.h \
	src/run/build/kit.h \
	src/run/build/language.c src/run/build/language.h \
	src/run/build/precompiling.c src/run/build/precompiling.h \
	src/run/build/sources.c src/run/build/sources.h \
	src/run/build/template.c src/run/build/template.h \
	src/run/build/tool_facts.c \
	src/run/build/toolchain.c src/run/build/toolchain.h \
	src/run/build/toolchain_hash.c \
	src/run/sandbox/box.c src/run/sandbox/box.h \
	src/run/sandbox/exit_info.c src/run/sandbox/exit_info.h \
	src/run/sandbox/file_bundle.c src/run/sandbox/file_bundle.h \
	src/run/sandbox/launch.c src/run/sandbox/launch.h \
	src/run/sandbox/messages.c src/run/sandbox/messages.h \
	src/run/sandbox/process_usage.c src/run/sandbox/process_usage.h \
	src/run/sandbox/sandbox.c src/run/sandbox/sandbox.h \
	src/run/sandbox/supervisor.c src/run/sandbox/supervisor.h \
	src/run/sandbox/watch.c src/run/sandbox/watch.h
