AC_PREREQ([2.69])
AC_INIT([luckypipe], [1.3.0])
AC_CONFIG_SRCDIR([src/base/error.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([src/config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])
dnl The generated files are committed, and a clone's timestamps must not make them look stale.
AM_MAINTAINER_MODE([disable])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AC_PROG_AWK
AM_PROG_AR
AC_PROG_RANLIB

dnl LP_NEED(header, library, function, Debian package, Fedora package)
AC_DEFUN([LP_NEED], [
  lp_found=no
  AC_CHECK_HEADER([$1], [AC_SEARCH_LIBS([$3], [$2], [lp_found=yes])])
  AS_IF([test "$lp_found" = no],
    [AC_MSG_ERROR([lib$2 is missing: install $4 (Debian, Ubuntu) or $5 (Fedora)])])
])
LP_NEED([math.h], [m], [sqrt], [libc6-dev], [glibc-devel])
LP_NEED([pthread.h], [pthread], [pthread_create], [libc6-dev], [glibc-devel])
LP_NEED([zlib.h], [z], [crc32_z], [zlib1g-dev], [zlib-devel])
LP_NEED([archive.h], [archive], [archive_read_support_filter_zstd], [libarchive-dev], [libarchive-devel])
LP_NEED([libdeflate.h], [deflate], [libdeflate_deflate_compress], [libdeflate-dev], [libdeflate-devel])
LP_NEED([zstd.h], [zstd], [ZSTD_compressStream2], [libzstd-dev], [libzstd-devel])
LP_NEED([lzma.h], [lzma], [lzma_stream_encoder_mt], [liblzma-dev], [xz-devel])
LP_NEED([jansson.h], [jansson], [json_loadb], [libjansson-dev], [jansson-devel])
LP_NEED([yaml.h], [yaml], [yaml_parser_parse], [libyaml-dev], [libyaml-devel])
LP_NEED([expat.h], [expat], [XML_ParserCreate], [libexpat1-dev], [expat-devel])
LP_NEED([seccomp.h], [seccomp], [seccomp_notify_fd], [libseccomp-dev], [libseccomp-devel])
LP_NEED([openssl/sha.h], [crypto], [SHA256_Init], [libssl-dev], [openssl-devel])
AC_CHECK_DECL([XXH3_128bits_reset_withSecret], [],
  [AC_MSG_ERROR([libxxhash 0.8 is missing: install libxxhash-dev (Debian, Ubuntu) or xxhash-devel (Fedora)])],
  [#include <xxhash.h>])

dnl src/base/system.c does without any of these.
AC_CHECK_HEADERS([link.h sys/prctl.h sys/syscall.h sys/xattr.h])
AC_CHECK_FUNCS([flock getentropy renameat2 sched_getaffinity syncfs unshare])
dnl These are not POSIX 2008, but glibc and musl have them.
AC_CHECK_FUNCS([fopencookie memmem mempcpy memrchr mkostemp strverscmp], [],
  [AC_MSG_ERROR([the C library lacks $ac_func; glibc and musl have it])])

AC_ARG_WITH([isal],
  [AS_HELP_STRING([--without-isal], [inflate with zlib even if the faster ISA-L is installed])],
  [], [with_isal=check])
have_isal=no
AS_IF([test "$with_isal" != no],
  [AC_CHECK_HEADER([isa-l.h], [AC_SEARCH_LIBS([isal_inflate], [isal], [have_isal=yes])])])
AS_CASE([$with_isal/$have_isal],
  [yes/no], [AC_MSG_ERROR([ISA-L is missing: install libisal-dev (Debian, Ubuntu) or isa-l-devel (Fedora)])],
  [check/no], [AC_MSG_NOTICE([inflating with zlib; install libisal-dev for about twice the speed])])
AS_IF([test "$have_isal" = yes], [AC_DEFINE([HAVE_ISAL], [1], [Define if ISA-L does the inflating.])])
AM_CONDITIONAL([HAVE_ISAL], [test "$have_isal" = yes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror], [WERROR=])
AC_SUBST([WERROR])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
