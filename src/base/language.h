// The language of messages. They are marked for xgettext and looked up in po/ja.po, which is
// compiled in, so that neither a locale nor a file has to be installed.
#pragma once

#include "base/common.h"

typedef enum { LANGUAGE_ENGLISH, LANGUAGE_JAPANESE } Language;

// Each thread has its own, English at first; thread_start() hands it on. Returns the one before.
Language language_use(Language language);
Language language_in_use(void);

// What LANGUAGE, LC_ALL, LC_MESSAGES and LANG ask for, whether or not that locale is installed.
Language language_of_environment(void);

// A message in the thread's language. A format may have %1$s and so on in its translation, but
// none of the macros of inttypes.h.
const char *_(const char *english) __attribute__((format_arg(1)));

// The same, for a message that English words by a count.
const char *n_(const char *singular, const char *plural, uint64_t count)
    __attribute__((format_arg(1), format_arg(2)));

// The same, for a word that has several senses.
const char *C_(const char *sense, const char *english) __attribute__((format_arg(2)));

// A count of plies as the language prints it: Japanese has ３手詰, but 11手詰.
typedef struct {
    char text[12];
} Numeral;
Numeral numeral(int number);

// Only marks a message, in a table say, for a later _().
#define N_(english) english

// The same for a later n_(): two fields of the table.
#define NN_(singular, plural) singular, plural
