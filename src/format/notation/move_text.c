// Writing moves.
#include "format/notation/pattern.h"
#include "format/text/text.h"
#include "rules/generate.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

static char *put_square(char *out, const Rules *rules, Square square, Notation notation) {
    static const char *const FILES[] = {"",   "１", "２", "３", "４", "５", "６",
                                        "７", "８", "９", "10", "11", "12"};
    const int file = square_file(rules, square);
    const int rank = square_rank(rules, square);
    if (notation == NOTATION_JAPANESE)
        return stpcpy(stpcpy(out, FILES[file]), kanji_number(rank).text);
    if (file >= 10)
        *out++ = '1';
    *out++ = (char)('0' + file % 10);
    *out++ = (char)(notation == NOTATION_USI ? 'a' + rank - 1 : '0' + rank);
    return out;
}

MoveText square_text(const Rules *rules, Square square, Notation notation) {
    MoveText text = {""};
    put_square(text.text, rules, square, notation);
    return text;
}

bool move_declines_promotion(const Position *pos, Move move) {
    return move != MOVE_PASS && !move_is_drop(move) && !move_promotes(move) &&
           bitboard_has(promotion_targets(pos->rules, position_mover(pos, move), move_from(move)),
                        move_to(move));
}

static void put_origin(char *out, const Rules *rules, Move move) {
    *out++ = '(';
    *put_square(out, rules, move_from(move), NOTATION_WESTERN) = ')';
}

// Motion first, then position, then both. NULL if no words single the piece out, as with three
// dragons.
static char *put_modifiers(char *out, const Position *pos, Move move, Bitboard pieces) {
    static const char *const APPROACHES[] = {"", "左", "右", "直"};
    static const char *const MOTIONS[] = {"", "上", "寄", "引"};
    MovePattern pattern = {.to = move_to(move), .kind = piece_kind(position_mover(pos, move))};
    const Motion motion = motion_of(pos, move_from(move), move_to(move));
    const Approach last = pattern.kind >= HORSE ? FROM_RIGHT : STRAIGHT;
    for (int step = 0; step <= 2 * (int)last; step++) {
        const bool both = step > (int)last;
        pattern.approach = (Approach)(both ? step - (int)last : step);
        pattern.motion = step == 0 || both ? motion : ANY_MOTION;
        if (pattern_filter(pos, &pattern, pieces) == pos->rules->bit[move_from(move)])
            return stpcpy(stpcpy(out, APPROACHES[pattern.approach]), MOTIONS[pattern.motion]);
    }
    return NULL;
}

// All that follows the square.
static MoveText japanese_piece_text(const Position *pos, Move move, bool marks_drops,
                                    const char *declines) {
    const Kind kind = piece_kind(position_mover(pos, move));
    const Bitboard pieces = pieces_reaching(pos, kind, move_to(move));
    MoveText rest = {""};
    char *out = stpcpy(rest.text, piece_text(pos->rules, kind, NOTATION_JAPANESE));
    char *modified = out;
    if (move_is_drop(move) && (pieces || marks_drops))
        modified = stpcpy(out, "打");
    else if (bitboard_has_many(pieces))
        modified = put_modifiers(out, pos, move, pieces);
    out = stpcpy(modified ? modified : out, move_declines_promotion(pos, move) ? declines : "");
    out = stpcpy(out, move_promotes(move) ? "成" : "");
    if (!modified)
        put_origin(out, pos->rules, move);
    return rest;
}

static MoveText japanese_text(const Position *pos, Move move, Move previous, bool marks_drops) {
    if (move == MOVE_PASS)
        return (MoveText){"パス"};
    const MoveText rest = japanese_piece_text(pos, move, marks_drops, "不成");
    MoveText text = {""};
    const bool is_one_character = strlen(rest.text) == strlen("歩");
    char *out = move_retakes(move, previous)
                    ? stpcpy(text.text, is_one_character ? "同　" : "同")
                    : put_square(text.text, pos->rules, move_to(move), NOTATION_JAPANESE);
    stpcpy(out, rest.text);
    return text;
}

MoveText move_text_ki2(const Position *pos, Move move, Move previous) {
    return japanese_text(pos, move, previous, false);
}

MoveText square_text_magazine(const Rules *rules, Square square) {
    return square_text(rules, square, rules->game.files > 9 ? NOTATION_JAPANESE : NOTATION_WESTERN);
}

MoveText move_text_magazine(const Position *pos, Move move, Move previous, bool nama) {
    if (move == MOVE_PASS)
        return (MoveText){"パス"};
    MoveText text = move_retakes(move, previous) ? (MoveText){"同"}
                                                 : square_text_magazine(pos->rules, move_to(move));
    stpcpy(strchr(text.text, '\0'),
           japanese_piece_text(pos, move, false, nama ? "生" : "不成").text);
    return text;
}

MoveText move_text_kif(const Position *pos, Move move, Move previous) {
    if (move == MOVE_PASS)
        return (MoveText){"パス"};
    const Rules *rules = pos->rules;
    MoveText text = {""};
    char *out = move_retakes(move, previous)
                    ? stpcpy(text.text, "同　")
                    : put_square(text.text, rules, move_to(move), NOTATION_JAPANESE);
    out = stpcpy(out, piece_text(rules, piece_kind(position_mover(pos, move)), NOTATION_JAPANESE));
    if (move_is_drop(move))
        stpcpy(out, "打");
    else
        put_origin(stpcpy(out, move_promotes(move) ? "成" : ""), rules, move);
    return text;
}

static MoveText western_text(const Position *pos, Move move) {
    const Kind kind = piece_kind(position_mover(pos, move));
    MoveText text = {""};
    char *out = stpcpy(text.text, piece_text(pos->rules, kind, NOTATION_WESTERN));
    if (move_is_drop(move)) {
        *out++ = '*';
    } else {
        if (bitboard_has_many(pieces_reaching(pos, kind, move_to(move))))
            out = put_square(out, pos->rules, move_from(move), NOTATION_WESTERN);
        *out++ = pos->board[move_to(move)] ? 'x' : '-';
    }
    out = put_square(out, pos->rules, move_to(move), NOTATION_WESTERN);
    if (move_promotes(move) || move_declines_promotion(pos, move))
        *out = move_promotes(move) ? '+' : '=';
    return text;
}

MoveText move_text(const Position *pos, Move move, Move previous, Notation notation) {
    MoveText text = {""};
    if (notation == NOTATION_JAPANESE)
        stpcpy(stpcpy(text.text, pos->turn == SENTE ? "▲" : "▽"),
               japanese_text(pos, move, previous, true).text);
    else if (notation == NOTATION_USI || move == MOVE_PASS)
        stpcpy(text.text, usi_move(pos->rules, move).text);
    else
        text = western_text(pos, move);
    return text;
}

void line_excerpt(const Position *pos, Move previous, const Move *moves, int count, int most,
                  Notation notation, Buffer *out) {
    Position now = *pos;
    for (int i = 0; i < MIN(count, most); i++) {
        buffer_add(out, i > 0 ? " " : "");
        buffer_add(out, move_text(&now, moves[i], i ? moves[i - 1] : previous, notation).text);
        position_play(&now, moves[i]);
    }
    buffer_add(out, count > most ? " ..." : "");
}

void line_add_wrapped(const Position *pos, const Move *moves, int count, Notation notation,
                      Buffer *out) {
    enum { MOVES_A_LINE = 6 };
    const bool wraps = notation != NOTATION_USI && count > MOVES_A_LINE + 1;
    Position now = *pos;
    for (int i = 0; i < count; i++) {
        buffer_add(out, move_text(&now, moves[i], i ? moves[i - 1] : NO_MOVE, notation).text);
        buffer_add_char(out, i + 1 == count || (wraps && (i + 1) % MOVES_A_LINE == 0) ? '\n' : ' ');
        position_play(&now, moves[i]);
    }
}

void line_text(const Position *pos, const Move *moves, int count, Notation notation, Buffer *out) {
    line_excerpt(pos, NO_MOVE, moves, count, count, notation, out);
}
