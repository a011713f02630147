#include "base/clock.h"
#include "cards/cards.h"
#include "cards/golf.h"
#include "terminal/color.h"

#include <string.h>

static const char HELP[] =
    N_("Type a column (1-7), turn, undo, hint or quit; t, u, h and q will do.");
static const char *const RANK_NAMES[] = {"A", "2", "3",  "4", "5", "6", "7",
                                         "8", "9", "10", "J", "Q", "K"};
static const char *const SUIT_SIGNS[] = {"♠", "♣", "♥", "♦"};

typedef struct {
    char text[16];
} GolfMoveText;

typedef struct {
    Golf states[DECK];
    int ply;
} GolfRound;

// "3 10♥" or "turn K♠": the move and the card that it puts on the pile.
static GolfMoveText golf_move_text(const Golf *golf, int move) {
    const Card card = golf_after(*golf, move).top;
    const char column[] = {(char)('1' + move), '\0'};
    GolfMoveText result;
    snprintf(result.text, sizeof result.text, "%s %s%s", move == TURN_STOCK ? "turn" : column,
             RANK_NAMES[card % RANKS], SUIT_SIGNS[card / RANKS]);
    return result;
}

static void show_card(Card card) {
    const bool red = card / RANKS >= 2 && terminal_wants_color(stdout);
    printf("%s%4s%s%s", red ? ANSI_RED : "", RANK_NAMES[card % RANKS], SUIT_SIGNS[card / RANKS],
           red ? ANSI_RESET : "");
}

static void show(const Golf *golf) {
    puts("\n   1    2    3    4    5    6    7");
    for (int row = 0; row < DEPTH; row++, putchar('\n'))
        for (int column = 0; column < COLUMNS; column++)
            if (row < golf->heights[column])
                show_card(golf->columns[column][row]);
            else
                printf("%5s", row == 0 ? ". " : "");
    fputs(_("\n  pile"), stdout);
    show_card(golf->top);
    printf(_("    stock %d\n"), golf->stock_count);
}

// Prints the first `most` moves of a win.
static int print_solution(Golf golf, int most) {
    GolfSolution solution;
    const GolfVerdict verdict = golf_solve(&golf, &solution);
    if (verdict == GOLF_OUT_OF_MEMORY) {
        Error error;
        error_out_of_memory(&error);
        return report(&error);
    }
    if (verdict == GOLF_UNWINNABLE) {
        puts(_("No sequence of moves wins from here."));
        return STATUS_LOST;
    }
    for (int i = 0; i < MIN(solution.length, most); i++) {
        puts(golf_move_text(&golf, solution.moves[i]).text);
        golf = golf_after(golf, solution.moves[i]);
    }
    return STATUS_OK;
}

static bool is_command(const char *line, const char *command) {
    return strcmp(line, command) == 0 || (line[0] == command[0] && !line[1]);
}

// -1 if the line names none. The lines of --solve are moves too.
static int move_named(const Golf *golf, const char *line) {
    if (is_command(line, "turn"))
        return TURN_STOCK;
    if (line[0] >= '1' && line[0] < '1' + COLUMNS && !line[1])
        return line[0] - '1';
    for (int move = 0; move <= TURN_STOCK; move++)
        if (golf_allows(golf, move) && strcasecmp(line, golf_move_text(golf, move).text) == 0)
            return move;
    return -1;
}

static void obey(GolfRound *round, const char *line) {
    const Golf *golf = &round->states[round->ply];
    const int move = move_named(golf, line);
    if (move >= 0 && golf_allows(golf, move)) {
        round->states[++round->ply] = golf_after(*golf, move);
        show(&round->states[round->ply]);
    } else if (move == TURN_STOCK) {
        puts(_("The stock is empty."));
    } else if (move >= 0) {
        printf(golf->heights[move]
                   ? _("The card of column %d is not one above or below the pile's.\n")
                   : _("Column %d is empty.\n"),
               move + 1);
    } else if (is_command(line, "undo") && round->ply > 0) {
        show(&round->states[--round->ply]);
    } else if (is_command(line, "undo")) {
        puts(_("There is nothing to undo."));
    } else if (is_command(line, "hint")) {
        fputs(_("Hint: "), stdout);
        print_solution(*golf, 1);
    } else {
        puts(_(HELP));
    }
}

static bool is_over(const Golf *golf) {
    bool can_move = false;
    for (int move = 0; move <= TURN_STOCK; move++)
        can_move |= golf_allows(golf, move);
    return !can_move || golf_cards_left(golf) == 0;
}

int golf_main(const CardOptions *options) {
    GolfRound round = {.states = {golf_deal(options->seed, !options->no_wrap)}};
    if (options->solve) {
        fprintf(stderr, _("Deal %ju\n"), (uintmax_t)options->seed);
        return print_solution(round.states[0], DECK);
    }
    printf(_("Golf, deal %ju. Clear the columns: a column's bottom card goes on the pile if\n"
             "it is one above or below the top card%s.\n%s\n"),
           (uintmax_t)options->seed, options->no_wrap ? "" : _("; ace and king are neighbours"),
           _(HELP));
    show(&round.states[0]);
    const double start = clock_seconds();
    while (!is_over(&round.states[round.ply])) {
        const char *line = ask("golf> ");
        if (!line)
            return STATUS_OK;
        obey(&round, line);
    }
    const int left = golf_cards_left(&round.states[round.ply]);
    const int seconds = (int)(clock_seconds() - start);
    if (left > 0)
        printf(_("\nNo move is left: you lose with %d to go."), left);
    else
        fputs(_("\nYou win!"), stdout);
    printf(_(" Time taken: %d:%02d\n"), seconds / 60, seconds % 60);
    return left > 0 ? STATUS_LOST : STATUS_OK;
}
