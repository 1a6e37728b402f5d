libluckypipe_a_SOURCES += \
	src/base/array.h \
	src/base/attributes.h \
	src/base/buffer.c src/base/buffer.h \
	src/base/bytes.h \
	src/base/cancel.c src/base/cancel.h \
	src/base/encoding.c src/base/encoding.h \
	src/base/error.c src/base/error.h \
	src/base/escape.c src/base/escape.h \
	src/base/file.c src/base/file.h \
	src/base/fingerprint.c src/base/fingerprint.h \
	src/base/identity.c src/base/identity.h \
	src/base/memory.c src/base/memory.h \
	src/base/mix.h \
	src/base/path.c src/base/path.h \
	src/base/quota.c src/base/quota.h \
	src/base/remove.c src/base/remove.h \
	src/base/sha256.c src/base/sha256.h \
	src/base/sums.c src/base/sums.h \
	src/base/system.c src/base/system.h \
	src/base/table.c src/base/table.h \
	src/base/thread_group.c src/base/thread_group.h \
	src/base/tree.c src/base/tree.h \
	src/base/utf8.c src/base/utf8.h \
	src/base/words.c src/base/words.h
