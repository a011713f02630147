AC_INIT([tsume], [0.1.0])
AC_CONFIG_SRCDIR([src/rules/game.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

# A plain ./configure must give the fast build.
: ${CFLAGS="-O2 -g -DNDEBUG"}
AC_PROG_CC
AC_PROG_AWK
AC_CHECK_PROG([MSGFMT], [msgfmt], [msgfmt])
AS_IF([test -z "$MSGFMT"], [AC_MSG_ERROR([msgfmt is missing: install gettext])])
AM_PROG_AR
LT_INIT([disable-static])
AM_PATH_PYTHON([3.9], [], [PYTHON=python3])

PKG_CHECK_MODULES([EDIT], [libedit])
PKG_CHECK_MODULES([UTF8PROC], [libutf8proc])
PKG_CHECK_MODULES([JANSSON], [jansson])
PKG_CHECK_MODULES([CHECK], [check], [], [AC_MSG_WARN([Check is missing: "make check" needs it])])

# Loading six shared libraries takes a quarter of a short solve, which seldom uses any of them. So
# they are linked into the program where their archives exist.
AC_ARG_ENABLE([static-dependencies], [AS_HELP_STRING([--disable-static-dependencies],
    [load libedit, utf8proc and jansson as shared libraries])])
AS_IF([test "$enable_static_dependencies" != no], [
    saved_LIBS=$LIBS
    LIBS="-l:libedit.a -l:libtinfo.a -l:libbsd.a -l:libmd.a"
    AC_CHECK_FUNC([el_init], [EDIT_LIBS=$LIBS])
    # Whole, since libtool puts these before the code that uses them.
    LIBS="-Wl,--as-needed,--whole-archive,-l:libutf8proc.a,-l:libjansson.a,--no-whole-archive"
    AC_CHECK_FUNC([json_loadb], [AC_SUBST([PROGRAM_LDFLAGS], [$LIBS])])
    LIBS=$saved_LIBS])

# The search is compiled a second time for AVX2 and BMI2, and chosen at run time.
AS_CASE([$host_cpu], [x86_64], [AC_DEFINE([HAVE_AVX2_SEARCH])])
AM_CONDITIONAL([AVX2_SEARCH], [test "$host_cpu" = x86_64])

AC_ARG_VAR([TSUME_FOR_BUILD], [a command that runs tsume here, to write the manual page from its help])
AS_IF([test "$cross_compiling" != yes], [: ${TSUME_FOR_BUILD=./tsume}])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile src/api/tsume.pc])
AC_OUTPUT
