ACLOCAL_AMFLAGS = -I m4

WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes \
	-Wno-missing-field-initializers \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings $(WERROR)
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -I$(srcdir)/tests -DTSUME_DATADIR='"$(pkgdatadir)"' \
	-DTSUME_SOURCEDIR='"$(abs_srcdir)"' $(EDIT_CFLAGS) $(UTF8PROC_CFLAGS) $(JANSSON_CFLAGS) $(CHECK_CFLAGS)
AM_CFLAGS = -std=gnu11 -pthread -fvisibility=hidden $(WARNINGS)

# Everything but the programs. Each folder's local.am adds its own files.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
libcore_la_LIBADD = $(UTF8PROC_LIBS) $(JANSSON_LIBS) -lm

bin_PROGRAMS =
EXTRA_PROGRAMS =
EXTRA_DIST = setup src/tools/brinkmate_problems.py
CLEANFILES = $(EXTRA_PROGRAMS)

brinkmatesdir = $(pkgdatadir)/brinkmates
dist_brinkmates_DATA = brinkmates/shogi.tsv

# Listed here, since `tsume solve problems/` would try to read a local.am among them.
problemsdir = $(pkgdatadir)/problems
dist_problems_DATA = \
	problems/README.md \
	problems/first.txt \
	problems/shogi.tsv \
	problems/minishogi.tsv \
	problems/judkins.tsv \
	problems/56shogi.tsv \
	problems/gorogoro.tsv \
	problems/dobutsu.tsv \
	problems/onerow.tsv

include src/base/local.am
include src/rules/local.am
include src/format/local.am
include src/format/picture/local.am
include po/local.am
include src/search/local.am
include src/analysis/local.am
include src/helpmate/local.am
include src/report/local.am
include src/play/local.am
include src/terminal/local.am
include src/cli/local.am
include src/tools/local.am
include src/api/local.am
include src/api/wasm/local.am
include src/api/js/local.am
include src/api/python/local.am
include src/web/local.am
include src/cards/local.am
include doc/local.am
include tests/fuzz/local.am
include tests/local.am
