// Whose are the headers between two boards, where no blank line tells. People put 手数 and 作者
// above a board or below it, but keep to one way in a file.
#include "format/kif/kif_caption.h"

#include <string.h>

static bool has_key(Lines *lines, size_t from, size_t to, const char *key) {
    for (size_t i = from; i < to; i++)
        if (header_value(lines_at(lines, i).folded, key))
            return true;
    return false;
}

static bool is_heading(const Line *line) {
    return line->kind == LINE_TEXT || header_value(line->folded, HEADER_ID) ||
           header_value(line->folded, HEADER_TITLE) ||
           (line->kind == LINE_HEADER && !known_header_key(line->folded));
}

static bool has_heading(Lines *lines, size_t from, size_t to) {
    for (size_t i = from; i < to; i++) {
        const Line line = lines_at(lines, i);
        if (is_heading(&line))
            return true;
    }
    return false;
}

// The end of the board that comes next, and of the lines that adjoin it below.
static size_t end_of_next(Lines *lines, size_t index) {
    bool has_board = false;
    for (bool is_below = false;; index++) {
        const Line line = lines_at(lines, index);
        const bool is_board = line_is_of_board(line.kind);
        if (line.kind >= LINE_CSA || line.kind == LINE_SIGNATURE || (is_below && is_board) ||
            (has_board && (line.after_blank || is_heading(&line))))
            return index;
        is_below |= has_board && !is_board;
        has_board |= is_board;
    }
}

// NULL for a header that belongs above its board whatever stands around it. BODs are saved by
// programs with their headers above, and joined with cat.
static const char *caption_key(const Line *line, bool is_bod) {
    const char *key = line->kind == LINE_HEADER ? known_header_key(line->folded) : NULL;
    if (!key || is_heading(line) || strcmp(key, HEADER_GAME) == 0 || strcmp(key, "game") == 0)
        return NULL;
    return !is_bod || strcmp(key, HEADER_LENGTH) == 0 ? key : NULL;
}

size_t caption_end(Lines *lines, size_t end, size_t next, bool is_bod) {
    for (; end < next; end++) {
        const Line line = lines_at(lines, end);
        const char *key = caption_key(&line, is_bod);
        if (!key || line.after_blank || has_key(lines, 0, end, key))
            break;
        if (!has_heading(lines, end + 1, next) &&
            !has_key(lines, end + 1, end_of_next(lines, next), key)) {
            lines_set_doubtful(lines, end);
            break;
        }
    }
    return end;
}
