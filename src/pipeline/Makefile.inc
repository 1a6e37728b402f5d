libluckypipe_a_SOURCES += \
	src/pipeline/read/source.c src/pipeline/read/source.h \
	src/pipeline/read/container/catalog.c src/pipeline/read/container/catalog.h \
	src/pipeline/read/container/container.c src/pipeline/read/container/container.h \
	src/pipeline/read/container/directory.c src/pipeline/read/container/directory.h \
	src/pipeline/read/container/generated.c src/pipeline/read/container/generated.h \
	src/pipeline/read/container/links.c src/pipeline/read/container/links.h \
	src/pipeline/read/container/member.h \
	src/pipeline/read/container/open.c src/pipeline/read/container/open.h \
	src/pipeline/read/container/reader.c src/pipeline/read/container/reader.h \
	src/pipeline/read/container/scan.c src/pipeline/read/container/scan.h \
	src/pipeline/read/container/seven_zip.c \
	src/pipeline/read/container/single.c \
	src/pipeline/read/container/tar.c \
	src/pipeline/read/container/types.h \
	src/pipeline/read/container/fps/fps.c src/pipeline/read/container/fps/fps.h \
	src/pipeline/read/container/fps/xml.c src/pipeline/read/container/fps/xml.h \
	src/pipeline/read/container/zip/directory.c \
	src/pipeline/read/container/zip/extra.c src/pipeline/read/container/zip/extra.h \
	src/pipeline/read/container/zip/member.c \
	src/pipeline/read/container/zip/zip.h \
	src/pipeline/read/naming/layout.c src/pipeline/read/naming/layout.h \
	src/pipeline/read/naming/name.c src/pipeline/read/naming/name.h \
	src/pipeline/read/naming/purpose.c src/pipeline/read/naming/purpose.h \
	src/pipeline/read/naming/role_words.c src/pipeline/read/naming/role_words.h \
	src/pipeline/read/naming/selection.c src/pipeline/read/naming/selection.h \
	src/pipeline/read/stream/blob.c src/pipeline/read/stream/blob.h \
	src/pipeline/read/stream/cdata.c src/pipeline/read/stream/cdata.h \
	src/pipeline/read/stream/decompress.c src/pipeline/read/stream/decompress.h \
	src/pipeline/read/stream/feed.c src/pipeline/read/stream/feed.h \
	src/pipeline/read/stream/inflate.c src/pipeline/read/stream/inflate.h \
	src/pipeline/read/stream/inflater.h \
	src/pipeline/read/stream/inflating.c src/pipeline/read/stream/inflating.h \
	src/pipeline/read/stream/sink.c src/pipeline/read/stream/sink.h \
	src/pipeline/read/stream/sniff.c src/pipeline/read/stream/sniff.h \
	src/pipeline/read/stream/store.c src/pipeline/read/stream/store.h \
	src/pipeline/read/stream/stream.c src/pipeline/read/stream/stream.h \
	src/pipeline/read/stream/unxz.c src/pipeline/read/stream/unxz.h \
	src/pipeline/read/stream/zlib_step.h \
	src/pipeline/read/stream/split/guess.c src/pipeline/read/stream/split/guess.h \
	src/pipeline/read/stream/split/splitter.c src/pipeline/read/stream/split/splitter.h \
	src/pipeline/solve/generator.c src/pipeline/solve/generator.h \
	src/pipeline/solve/mistake.c src/pipeline/solve/mistake.h \
	src/pipeline/solve/parser.c src/pipeline/solve/parser.h \
	src/pipeline/solve/problem.c src/pipeline/solve/problem.h \
	src/pipeline/solve/table.c \
	src/pipeline/solve/draw/audit.c src/pipeline/solve/draw/audit.h \
	src/pipeline/solve/draw/draw.c src/pipeline/solve/draw/draw.h \
	src/pipeline/solve/draw/generator.c \
	src/pipeline/solve/draw/mistakes.c \
	src/pipeline/solve/draw/statement.c \
	src/pipeline/solve/draw/strong.c \
	src/pipeline/solve/draw/subsequence.c src/pipeline/solve/draw/subsequence.h \
	src/pipeline/solve/kernels/avx2.c \
	src/pipeline/solve/kernels/avx2_least.c \
	src/pipeline/solve/kernels/avx512.c \
	src/pipeline/solve/kernels/kernel.c src/pipeline/solve/kernels/kernel.h \
	src/pipeline/solve/kernels/lanes.h \
	src/pipeline/solve/kernels/scalar.c \
	src/pipeline/solve/kernels/sha256_lanes.c \
	src/pipeline/solve/lucky/audit.c src/pipeline/solve/lucky/audit.h \
	src/pipeline/solve/lucky/generator.c \
	src/pipeline/solve/lucky/lucky.c src/pipeline/solve/lucky/lucky.h \
	src/pipeline/solve/lucky/lucky_table.c src/pipeline/solve/lucky/lucky_table.h \
	src/pipeline/solve/lucky/mistakes.c \
	src/pipeline/solve/lucky/statement.c \
	src/pipeline/solve/lucky/strong.c \
	src/pipeline/threads/collector.c \
	src/pipeline/threads/hash_queue.c src/pipeline/threads/hash_queue.h \
	src/pipeline/threads/packer.c \
	src/pipeline/threads/pipeline.c src/pipeline/threads/pipeline.h \
	src/pipeline/threads/ring.c src/pipeline/threads/ring.h \
	src/pipeline/threads/slot.h \
	src/pipeline/threads/task.c src/pipeline/threads/task.h \
	src/pipeline/threads/worker.c \
	src/pipeline/write/access.c src/pipeline/write/access.h \
	src/pipeline/write/earlier.c src/pipeline/write/earlier.h \
	src/pipeline/write/filter.h \
	src/pipeline/write/filter_gzip.c \
	src/pipeline/write/filter_xz.c \
	src/pipeline/write/filter_zstd.c \
	src/pipeline/write/lock.c src/pipeline/write/lock.h \
	src/pipeline/write/result.c src/pipeline/write/result.h \
	src/pipeline/write/staging.c src/pipeline/write/staging.h \
	src/pipeline/write/stamp.c src/pipeline/write/stamp.h \
	src/pipeline/write/writer.c src/pipeline/write/writer.h \
	src/pipeline/write/writer_archive.c \
	src/pipeline/write/writer_folder.c \
	src/pipeline/write/writer_zip.c \
	src/pipeline/write/deflate/deflater.c src/pipeline/write/deflate/deflater.h

if HAVE_ISAL
libluckypipe_a_SOURCES += src/pipeline/read/stream/inflater_isal.c
else
libluckypipe_a_SOURCES += src/pipeline/read/stream/inflater_zlib.c
endif
