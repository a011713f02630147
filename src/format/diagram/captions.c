#include "format/diagram/captions.h"

#include "format/notation/pattern.h"
#include "format/notation/side_words.h"
#include "format/text/text.h"

const char *header_value(const char *folded, const char *key) {
    if (!text_take(&folded, key))
        return NULL;
    folded = text_skip_blanks(folded);
    return *folded == ':' ? text_skip_blanks(folded + 1) : NULL;
}

const char *known_header_key(const char *folded) {
    static const char *const KEYS[] = {
        HEADER_ID, HEADER_TITLE, HEADER_AUTHOR, HEADER_LENGTH, HEADER_GAME, "game",   "先手",
        "後手",    "表題",       "発表誌",      "発表年月",    "出典",      "完全性", "分類",
        "受賞",    "備考",       "開始日時",    "終了日時",    "棋戦"};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (header_value(folded, KEYS[i]))
            return KEYS[i];
    return NULL;
}

bool line_is_hint(const char *folded) {
    skip_ornaments(&folded);
    TAKE_ANY(&folded, "▼", "#", "-", "→");
    skip_ornaments(&folded);
    return TAKE_ANY(&folded, "ヒント", "ひんと", "hint", "解説", "難易度", "注意", "ポイント",
                    "正解", "解答", "作意", "答え");
}

bool line_is_numbered_title(const char *folded) {
    if (header_value(folded, HEADER_ID) || header_value(folded, HEADER_TITLE))
        return true;
    folded += strspn(folded, "#");
    skip_ornaments(&folded);
    TAKE_ANY(&folded, "▼");
    if (TAKE_ANY(&folded, "詰将棋", "詰め将棋") || length_remark_take(&folded) >= 0)
        skip_ornaments(&folded);
    const bool has_word = TAKE_ANY(&folded, "第", "問題", "問", "例題", "練習問題", "作品", "その",
                                   "図", "no", "problem", "puzzle", "tsume", "q");
    folded += strspn(folded, " .#(");
    if (count_take(&folded) < 0)
        return false;
    folded = text_skip_blanks(folded);
    const bool has_unit = TAKE_ANY(&folded, "問目", "問", "番", "図", "題", "回");
    if (has_word || has_unit)
        return !TAKE_ANY(&folded, "の", "は", "と", "手");
    return !*folded || TAKE_ANY(&folded, ".", ")", "]", "】");
}
