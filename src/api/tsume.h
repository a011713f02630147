// libtsume: solves shogi mate problems (詰将棋), on every board that the tsume program knows.
//
// A Tsume holds one position, the settings and the last answer. One thread at a time may use it,
// tsume_stop() aside, and different ones are independent. The library never prints or exits.
// Text is UTF-8. A returned string belongs to the Tsume, and lasts until its next call.
#ifndef TSUME_H
#define TSUME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct Tsume Tsume;

typedef enum { TSUME_ERROR = -1, TSUME_UNKNOWN, TSUME_MATE, TSUME_NOMATE } TsumeVerdict;

typedef enum {
    TSUME_BOOK,          // the line that a problem book prints; the default
    TSUME_BOOK_SHORTEST, // the same, going on until its length is proved
    TSUME_STRICT,        // the shortest mate, every interposition counted
    TSUME_ANY,           // the first mate found
    TSUME_CLASSICAL,     // as TSUME_BOOK, with a guess at the line that an Edo composer meant
} TsumeLength;

typedef enum { TSUME_USI, TSUME_JAPANESE, TSUME_WESTERN } TsumeNotation;

const char *tsume_version(void);

// The memory is a cap, taken only as needed. 0 gives half the memory, or all the cores, that the
// process may use. NULL if out of memory.
Tsume *tsume_new(size_t memory_mib, int threads);
void tsume_free(Tsume *tsume);

// Why the last call that gave false, NULL or TSUME_ERROR failed.
const char *tsume_error(const Tsume *tsume);

// The position.

// Reads a diagram, SFEN, USI, BOD, KIF, KI2, CSA or JKF. With `game` NULL the board's size decides.
// After a failure there is no position.
bool tsume_read(Tsume *tsume, const char *text, const char *game);

// As "sfen", "diagram", "bod", "kifu", "csa", "svg" or another of the program's formats.
const char *tsume_write(Tsume *tsume, const char *format);

// The legal moves, or only the checks, with spaces between them.
const char *tsume_moves(Tsume *tsume, bool only_checks, TsumeNotation notation);

// One move in any notation. An illegal one changes nothing.
bool tsume_play(Tsume *tsume, const char *move);

// Is the side to move mated?
bool tsume_is_checkmate(const Tsume *tsume);

// Solving.

// With `max_plies` 0 or more, TSUME_NOMATE means only that there is no mate within that many.
void tsume_set_goal(Tsume *tsume, TsumeLength length, int max_plies);

// For each tsume_solve(); 0 sets no limit. One that is hit before a verdict gives TSUME_UNKNOWN.
void tsume_set_limits(Tsume *tsume, double seconds, uint64_t nodes);

TsumeVerdict tsume_solve(Tsume *tsume);

// Ends the tsume_solve() in progress or, if there is none, the next one, unless the position is
// replaced first by tsume_read() or tsume_play(). For another thread or a signal handler.
void tsume_stop(Tsume *tsume);

// The last answer. Unless it is TSUME_MATE, lengths are -1 and texts empty.

int tsume_plies(const Tsume *tsume);        // of the line
int tsume_longest(const Tsume *tsume);      // above tsume_plies() only for a 変長
bool tsume_is_shortest(const Tsume *tsume); // if not, a quicker mate may exist
const char *tsume_line(Tsume *tsume, TsumeNotation notation);
const char *tsume_spare(Tsume *tsume); // the attacker's hand at the end, as in SFEN
uint64_t tsume_nodes(const Tsume *tsume);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
