#include "format/stream/line_kind.h"

#include "format/diagram/board_rows.h"
#include "format/diagram/hand_line.h"
#include "format/diagram/list_syntax.h"
#include "format/format.h"
#include "format/notation/pattern.h"
#include "format/sheet/marks.h"
#include "format/text/text.h"
#include "rules/sfen.h"

#include <strings.h>

static const char DELIMITERS[] = "\t,;|";

int move_number_of(const char *folded) {
    const int number = text_take_number(&folded);
    return *folded == ' ' || *folded == '\t' || *folded == '.' ? number : -1;
}

static bool has_turn_field(const char *text) {
    return strstr(text, " b ") || strstr(text, " w ");
}

bool line_is_plain_row(const char *text, char delimiter) {
    return delimiter && !strchr("#{[>", *text) && strchr(text, delimiter) && has_turn_field(text);
}

char columns_delimiter(const char *text) {
    if (has_turn_field(text))
        return 0; // a row, of which some cell happens to be "sfen"
    for (const char *at = strcasestr(text, "sfen"); at; at = strcasestr(at + 4, "sfen")) {
        const char *before = at;
        while (before > text && (before[-1] == ' ' || before[-1] == '"'))
            before--;
        const char after = at[4 + strspn(at + 4, " \"")];
        if ((before > text && !strchr(DELIMITERS, before[-1])) || !strchr(DELIMITERS, after))
            continue;
        if (after || before > text)
            return (char)(after ? after : before[-1]);
        return '\t';
    }
    return 0;
}

static bool is_board_character(char c) {
    return ((unsigned)(c - '/') <= '9' - '/') + (c == '+') + ((unsigned)((c | ' ') - 'a') < 26);
}

static bool is_usi_moves(const char *text) {
    return text_take(&text, "moves ") && strlen(text = text_skip_blanks(text)) >= 4 &&
           ((is_digit(text[0]) && is_digit(text[2])) || text[1] == '*');
}

// Also what is meant for SFEN and has gone wrong, so that it gets SFEN's own errors.
static bool is_sfen(const char *text) {
    text += *text == '"';
    if ((text_starts(text, "position ") && !is_digit(text[strlen("position ")])) ||
        strncasecmp(text, "sfen ", 5) == 0 || strncasecmp(text, "sfen:", 5) == 0 ||
        text_starts(text, "startpos") || is_usi_moves(text))
        return true;
    const char *end = text;
    int slashes = 0;
    // Wider than is_board_character(): A to z takes in a bracket or a backquote round the line.
    for (; is_digit(*end) || *end == '+' || *end == '/' || (*end >= 'A' && *end <= 'z'); end++)
        slashes += *end == '/';
    const char *turn = end + strspn(end, " \t");
    const bool has_turn = turn > end && (*turn == 'b' || *turn == 'w') && strchr(" \t", turn[1]);
    return slashes >= 3 || (has_turn && (slashes > 0 || (end > text && turn[1])));
}

// Stricter than is_sfen(), as it is asked of every cell of what may be prose.
static bool starts_with_position(const char *text) {
    text += strspn(text, " \"");
    text_take(&text, "position ");
    text_take(&text, "sfen ");
    if (text_take(&text, "startpos"))
        return strchr("\t,;|\"", text[strspn(text, " ")]) || text_starts(text, " moves");
    size_t length = 0;
    while (is_board_character(text[length]))
        length++;
    return (text_starts(text + length, " b ") || text_starts(text + length, " w ")) &&
           strcspn(text, "0123456789/") < length;
}

bool has_position_in_cell(const char *text, char delimiter) {
    for (; text; text = strchr(text, delimiter))
        if (starts_with_position(text += *text == delimiter))
            return true;
    return false;
}

// A line of SFEN may itself have tabs between its fields, commas between its moves and a remark.
static bool has_cells_after_position(const char *text, char delimiter) {
    const char *end = strchr(text, delimiter);
    const size_t length = (size_t)(end - text);
    const char *rest = end + strspn(end, "\t,;|\" ");
    const bool has_moves = *text != '"' && memmem(text, length, " moves", strlen(" moves"));
    const bool is_move_number =
        delimiter == '\t' && !is_digit(end[-1]) && is_digit(*rest) && !strchr(rest, '\t');
    return *rest && *rest != '#' && !text_starts(rest, "moves") && !memchr(text, '#', length) &&
           !has_moves && !is_move_number;
}

static PositionCell position_cell_by(const char *text, char delimiter) {
    bool is_quoted = false;
    size_t column = 0;
    for (const char *at = text; *at; at++) {
        const bool begins_cell = at == text || (at[-1] == delimiter && !is_quoted);
        column += begins_cell && at > text;
        if (begins_cell && starts_with_position(at))
            return column > 0 || has_cells_after_position(at, delimiter)
                       ? (PositionCell){delimiter, column}
                       : (PositionCell){0};
        is_quoted ^= *at == '"' && (begins_cell || is_quoted || at[-1] == '"');
    }
    return (PositionCell){0};
}

PositionCell position_cell(const char *folded) {
    PositionCell cell = {0};
    if (!strpbrk(folded, DELIMITERS) || !(has_turn_field(folded) || strstr(folded, "startpos")))
        return cell;
    for (const char *delimiter = DELIMITERS; *delimiter && !cell.delimiter; delimiter++)
        if (strchr(folded, *delimiter))
            cell = position_cell_by(folded, *delimiter);
    return cell;
}

// A board may begin with a knight and a promoted piece, and a name may have slashes or a " b ".
static bool is_csa_name(const char *text) {
    if (text[0] != 'N' || (text[1] != '+' && text[1] != '-'))
        return false;
    Error unused;
    Position pos;
    const char *end = NULL;
    const Game *game = sfen_game(text, &unused);
    if (game)
        sfen_parse(&pos, rules_of(game->id), text, &end, &unused);
    return !end;
}

static bool is_csa(const char *text) {
    switch (text[0]) {
    case '\'':
        return true;
    case 'V':
        return is_digit(text[1]) && strchr(",", text[1 + strspn(text + 1, "0123456789.")]);
    case '$':
        return strchr(text, ':') != NULL;
    case 'P':
        if (text[1] == 'I')
            return strchr("0123456789,", text[2]) != NULL;
        if (is_digit(text[1]))
            return text_starts(text + 2, " *") || text[2] == '+' || text[2] == '-';
        return (text[1] == '+' || text[1] == '-') && strchr("0123456789", text[2]);
    default:
        return false;
    }
}

static bool is_json(const char *text) {
    text += strspn(text, "[ \t");
    return !*text || (*text == '{' && strchr("\"}", text[1 + strspn(text + 1, " \t")]));
}

static bool is_psn_tag(const char *text) {
    const char *name = text + 1;
    const char *end = name;
    while (is_board_character(*end) || *end == '_')
        end++;
    return *text == '[' && end > name && end[strspn(end, " ")] == '"' && strstr(end, "\"]");
}

// Fewer or unspaced numbers are labels only next to a board, as they may be a title.
static bool is_file_labels(const char *text) {
    bool is_spaced = false;
    const int count = file_label_count(text, &is_spaced);
    if (strchr("|+", *text))
        return count > 0 && is_spaced;
    return count > 2 && is_spaced && strpbrk(text, "123456789") && !strpbrk(text, "-(,./:[");
}

static bool is_moves(const char *text) {
    const char *cursor = text;
    const bool numbered = text_take_number(&cursor) >= 0 && !starts_with_japanese_move(text);
    cursor = numbered ? text_skip_blanks(cursor + strspn(cursor, ".)")) : text;
    if (side_mark_take(&cursor) != NO_COLOR) {
        cursor = text_skip_blanks(cursor);
        Coordinates at;
        return coordinates_take(&cursor, &at) || text_starts(cursor, "同") ||
               starts_with_japanese_move(cursor);
    }
    return starts_with_japanese_move(cursor);
}

// S*1b, Gx12 or 7g7f, and no Japanese after it.
static bool is_moves_in_letters(const char *text) {
    text_take(&text, "1.");
    text = text_skip_blanks(text);
    text += *text == '+';
    const bool has_piece = *text && strchr("PLNSGBRK", *text) && text[1] && strchr("*x-", text[1]);
    text += has_piece ? 2 : 0;
    const bool has_squares = coordinates_take(&text, &(Coordinates){0}) &&
                             (has_piece || coordinates_take(&text, &(Coordinates){0}));
    return has_squares && text_width(text) == (int)strlen(text);
}

bool line_is_answer(const char *folded) {
    if (is_usi_moves(folded))
        return true;
    if (!answer_label_take(&folded))
        return false;
    mark_before_move_take(&folded);
    return is_moves(folded) ? !is_prose_after_move(folded) : is_moves_in_letters(folded);
}

static bool is_summary(const char *text) {
    if (!text_take(&text, "まで") && !text_take(&text, "迄"))
        return false;
    text_take(&text, "、");
    text = text_skip_blanks(text);
    return count_take(&text) >= 0;
}

static bool is_header(const char *text) {
    const char *colon = strchr(text, ':');
    return colon && colon > text && colon - text <= 120 && !text_starts(colon, "://") &&
           !(is_digit(colon[-1]) && is_digit(colon[1]) && is_digit(*text));
}

static LineKind japanese_line_kind(const char *text) {
    HandLine hand;
    if (is_moves(text))
        return is_prose_after_move(text) ? LINE_TEXT : LINE_MOVES;
    if (text_starts(text, "| ・") || text_starts(text, "|v")) // most rows, for speed
        return LINE_ROW;
    if (is_file_labels(text))
        return LINE_FILE_LABELS;
    if (is_border_line(text))
        return LINE_BORDER;
    if (is_row_line(text))
        return LINE_ROW;
    if (starts_piece_list(text))
        return LINE_PIECES;
    if (hand_line_parse(text, &hand))
        return starts_piece_list(hand.value + hand_value_length(hand.value)) ? LINE_PIECES
                                                                             : LINE_HAND;
    if (turn_line_parse(text) != NO_COLOR || header_value(text, "手番"))
        return LINE_TURN;
    if (text_starts(text, "手数--") || text_starts(text, "手数ーー"))
        return LINE_HEADING;
    if (text_starts(text, "手数="))
        return LINE_PLAYED;
    if (is_summary(text))
        return LINE_SUMMARY;
    if (header_value(text, HEADER_HANDICAP))
        return LINE_HANDICAP;
    const char *variation = header_value(text, "変化");
    if (variation && text_take_number(&variation) >= 0 &&
        (strchr(" \t", *variation) || text_starts(variation, "手")))
        return LINE_VARIATION;
    if (strcmp(text, "盤面回転") == 0 || strcmp(text, "盤面反転") == 0)
        return LINE_REMARK;
    return is_header(text) ? LINE_HEADER : LINE_TEXT;
}

bool line_is_verbatim(const char *text) {
    if (*text == '*') // which in Markdown may begin a title or a hand
        return text[1] != '*' && !may_mention_hand(text);
    return *text == '&' || *text == '\'' || *text == '{';
}

LineKind line_kind(const char *folded) {
    if (*folded == '*' || *folded == '&')
        return *folded == '*' ? LINE_COMMENT : LINE_BOOKMARK;
    if (text_starts(folded, "#KIF") || text_starts(folded, "#KI2") ||
        text_starts(folded, SHEET_SIGNATURE))
        return LINE_SIGNATURE;
    if (is_csa_name(folded))
        return LINE_CSA;
    if (is_sfen(folded))
        return position_cell(folded).delimiter ? LINE_CELLS : LINE_SFEN;
    if (is_csa(folded))
        return LINE_CSA;
    if (is_psn_tag(folded))
        return LINE_PSN;
    if ((*folded == '{' || *folded == '[') && is_json(folded))
        return LINE_JSON;
    const bool is_remark = *folded == '#' || text_starts(folded, "```");
    const LineKind kind = is_remark ? LINE_REMARK : japanese_line_kind(folded);
    const bool may_be_columns =
        kind == LINE_TEXT || kind == LINE_ROW || (is_remark && strchr(folded, '\t'));
    if (may_be_columns && !is_remark && position_cell(folded).delimiter)
        return LINE_CELLS;
    const bool has_colon_in_name = kind == LINE_HEADER && !known_header_key(folded); // Unnamed: 0
    return (may_be_columns || has_colon_in_name) && columns_delimiter(folded) ? LINE_COLUMNS : kind;
}
