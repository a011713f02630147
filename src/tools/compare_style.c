// compare-style FILE...
//
// Prints a Markdown table of what `compose` seeks, with a column for each file of problems with
// their answers. A figure is the mean of the means at 3, 5, 7, 9 and 11 plies, so that collections
// with different shares of long problems can be compared.

#include "analysis/compose/line_traits.h"
#include "analysis/compose/vetting.h"
#include "base/resources.h"
#include "format/reader.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LEAST_PLIES = 3,
    MOST_PLIES = 11,
    LENGTHS = (MOST_PLIES - LEAST_PLIES) / 2 + 1,
    MAX_PROBLEMS = 10000, // of one length
    MAX_FILES = 16,
    AUDIT_NODES = 30000, // a blemish is found in far fewer than it takes to rule out a cook
    NODES_PER_PLY = 200,
};

enum {
    TRIES = STYLE_COUNT,
    NO_SACRIFICE,
    BLEMISHED,
    EQUAL_VARIATION,
    LAST_MOVE_DUAL,
    DIFFICULTY,
    SAME_IDEA,
    ROWS
};

static const char *const NAMES[ROWS] = {
    [STYLE_ATTACKERS] = "Attacker's pieces on the board",
    [STYLE_DEFENDERS] = "Defender's pieces beside the king",
    [STYLE_HAND] = "Pieces in hand",
    [STYLE_SPREAD] = "Files plus ranks spanned",
    [STYLE_ODD_PIECES] = "成香, 成桂, 成銀 and defending と",
    [STYLE_KING_ADVANCE] = "Ranks by which the king is past the fourth",
    [STYLE_HOME_PIECES] = "Lances and knights at home (実戦型)",
    [STYLE_FLIGHTS] = "Flights of the king",
    [STYLE_FIRST_CHECKS] = "Checks at the first move",
    [STYLE_SACRIFICES] = "Sacrifices (捨て駒)",
    [STYLE_MAJOR_SACRIFICES] = "Sacrifices of a rook or bishop",
    [STYLE_DECOYS] = "Sacrifices that draw a defender away",
    [STYLE_CLEARANCES] = "Sacrifices that clear a square (邪魔駒消去)",
    [STYLE_DECLINED] = "Offers declined",
    [STYLE_OFFERED_KEY] = "The first move offers a piece",
    [STYLE_LAST_SACRIFICE] = "A sacrifice just before the mate",
    [STYLE_DISCOVERIES] = "Discovered checks (開き王手)",
    [STYLE_UNPROMOTED] = "Promotions declined (不成)",
    [STYLE_DISTANT_DROPS] = "Drops at a distance",
    [STYLE_BLOCKS] = "Blocks (合駒)",
    [STYLE_CAPTURES] = "Captures by the attacker",
    [STYLE_KEY_CAPTURE] = "The first move captures",
    [STYLE_CHASES] = "Plain chasing checks",
    [STYLE_GOLD_FINISH] = "A dropped gold mates",
    [STYLE_LEFT_STANDING] = "Attacker's pieces at the mate",
    [TRIES] = "Tempting tries (紛れ)",
    [NO_SACRIFICE] = "No sacrifice",
    [BLEMISHED] = "A blemish is found",
    [EQUAL_VARIATION] = "A 変同, even at the last defence",
    [LAST_MOVE_DUAL] = "A second mate at the last move",
    [DIFFICULTY] = "Difficulty",
    [SAME_IDEA] = "Two problems share an idea",
};

// The problems of one length in one file.
typedef struct {
    int count;
    long sums[ROWS];
    uint64_t ideas[MAX_PROBLEMS];
} Tally;

static bool add_problem(Tally *tally, Vetter *vetter, const Position *pos, GivenLine line) {
    solver_forget(vetter->solver);
    Audit *audit = &vetter->audit;
    const AuditRequest request = {line, .limits = {.nodes = AUDIT_NODES}};
    if (tally->count == MAX_PROBLEMS || !audit_run(audit, vetter->solver, pos, SENTE, &request))
        return false;
    const Style style = style_of(pos, line.moves, line.count);
    long *sums = tally->sums;
    for (int i = 0; i < STYLE_COUNT; i++)
        sums[i] += style.counts[i];
    sums[TRIES] += vetter_count_tries(vetter, pos, line.moves[0], line.count);
    sums[NO_SACRIFICE] += style.counts[STYLE_SACRIFICES] == 0;
    sums[BLEMISHED] += audit_count_graded(audit, GRADE_BLEMISHED) > 0;
    sums[EQUAL_VARIATION] += audit_count(audit, FINDING_EQUAL_VARIATION) > 0;
    sums[LAST_MOVE_DUAL] += audit_count(audit, FINDING_LAST_MOVE_DUAL) > 0;
    sums[DIFFICULTY] += line_traits_of(pos, SENTE, line.moves, line.count).difficulty;
    for (int i = 0; i < tally->count; i++)
        sums[SAME_IDEA] += tally->ideas[i] == style.idea;
    tally->ideas[tally->count++] = style.idea;
    return true;
}

static bool tally_file(const char *path, Vetter *vetter, Tally *tallies) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        perror(path);
        return false;
    }
    Error error = {0};
    Record record = {0};
    Reader *reader = reader_open(file, &(ReadOptions){0}, &error);
    ReadStatus status = READ_ERROR;
    while (reader && (status = reader_next(reader, &record, &error)) == READ_RECORD) {
        Move moves[MOST_PLIES + 1];
        const GivenLine line = {moves, record_main_line(&record, moves, COUNT_OF(moves))};
        if (line.count < LEAST_PLIES || line.count > MOST_PLIES || line.count % 2 == 0 ||
            record.start.turn != SENTE)
            continue;
        if (!add_problem(&tallies[(line.count - LEAST_PLIES) / 2], vetter, &record.start, line)) {
            error_set(&error, "too many problems");
            break;
        }
    }
    if (status != READ_END)
        fprintf(stderr, "%s:%ld: %s\n", path, error.line, error.message);
    record_free(&record);
    reader_close(reader);
    close(file);
    return status == READ_END;
}

static double mean_of(const Tally *tallies, int row) {
    double sum = 0;
    int lengths = 0;
    for (const Tally *tally = tallies; tally < tallies + LENGTHS; tally++) {
        const int cases = row == SAME_IDEA ? tally->count * (tally->count - 1) / 2 : tally->count;
        sum += cases ? (double)tally->sums[row] / cases : 0;
        lengths += cases > 0;
    }
    return lengths ? sum / lengths : 0;
}

static void print_table(Tally (*tallies)[LENGTHS], char **paths, int files) {
    printf("| |");
    for (int file = 0; file < files; file++)
        printf(" %s |", paths[file]);
    printf("\n|---|");
    for (int file = 0; file < files; file++)
        printf("---|");
    printf("\n| Problems |");
    for (int file = 0; file < files; file++) {
        int count = 0;
        for (int length = 0; length < LENGTHS; length++)
            count += tallies[file][length].count;
        printf(" %d |", count);
    }
    for (int row = 0; row < ROWS; row++) {
        printf("\n| %s |", NAMES[row]);
        for (int file = 0; file < files; file++)
            printf(row == SAME_IDEA ? " %.3f |" : " %.2f |", mean_of(tallies[file], row));
    }
    printf("\n");
}

int main(int argc, char **argv) {
    static Tally tallies[MAX_FILES][LENGTHS];
    const int files = argc - 1;
    if (files < 1 || files > MAX_FILES) {
        fprintf(stderr, "usage: compare-style FILE... (at most %d)\n", MAX_FILES);
        return EXIT_FAILURE;
    }
    Vetter vetter = {solver_new(16 * MIB, 1), NODES_PER_PLY};
    bool succeeded = vetter.solver != NULL;
    for (int file = 0; file < files && succeeded; file++)
        succeeded = tally_file(argv[1 + file], &vetter, tallies[file]);
    if (succeeded)
        print_table(tallies, argv + 1, files);
    vetter_free(&vetter);
    solver_free(vetter.solver);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
