// libtsume: solves shogi mate problems (詰将棋), on every board that the tsume program knows.
//
// tsume_run() does what the program's commands do. The functions after it work on one position,
// which the Tsume holds. One thread at a time may use a Tsume, tsume_stop() aside, and different
// ones are independent. The library never prints or exits. Text is UTF-8. A returned string belongs
// to the Tsume, and lasts until its next call.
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

// Why the last call that gave false, NULL, TSUME_ERROR, TSUME_FAILED or TSUME_BAD_INPUT failed.
const char *tsume_error(const Tsume *tsume);

// Commands.

// From 0 up, the program's exit statuses.
typedef enum {
    TSUME_FAILED = -1, // the command or an option was refused, or the run broke down
    TSUME_OK,
    TSUME_NEGATIVE,  // no mate, not checkmate, unsound, a rejected proof, a duplicate
    TSUME_BAD_INPUT, // some problem could not be read or answered; the others were
    TSUME_UNDECIDED, // a limit or a stop left something open
} TsumeStatus;

// Later releases may add kinds, which a callback should pass over.
typedef enum {
    TSUME_ROW,      // one JSON object, as a line of --json without its line end
    TSUME_TEXT,     // the next piece of any other output: a record, a table's row, words
    TSUME_PROOF,    // a whole proof, before the row that it belongs to
    TSUME_NOTE,     // a line that the program would write to standard error
    TSUME_PROGRESS, // of a search, as JSON, about ten times a second
} TsumeEvent;

// `text` is terminated, and lasts for the call. Returning false is a tsume_stop() of this run, the
// only function that a callback may call on its Tsume. Calls come one at a time, and on the thread
// of tsume_run() except for "compose" with several threads.
typedef bool TsumeCallback(TsumeEvent event, const char *text, size_t length, void *argument);

// Runs "solve", "helpmate", "brinkmate", "review", "audit", "repair", "verify", "compose", "mine",
// "dupes", "moves", "checkmate", "replay", "convert", "read", "perft", "eval" or "games" on every
// problem of `input`, which is the `length` bytes that a file would hold. `options` is a JSON
// object with the command line's names, such as
// {"time": 10, "tree": true}. `input`, `options` and `callback` may be NULL. The position, goal,
// limits and answer of the functions below are neither used nor changed.
TsumeStatus tsume_run(Tsume *tsume, const char *command, const char *input, size_t length,
                      const char *options, TsumeCallback *callback, void *argument);

// Ends the tsume_run() or tsume_solve() in progress or, if there is none, the next one, unless the
// position is replaced first by tsume_read() or tsume_play(). For another thread or a signal
// handler.
void tsume_stop(Tsume *tsume);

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
