#include "rules/verifier/proof_reader.h"

#include "rules/sfen.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool next_line(ProofReader *reader) {
    reader->line++;
    reader->rest = fgets(reader->text, MAX_PROOF_LINE, reader->file);
    if (!reader->rest)
        return error_set(reader->error, "the proof is cut short");
    return strchr(reader->text, '\n') || feof(reader->file) ||
           error_set(reader->error, "the line is too long, or is not text");
}

char *proof_next_part(char **rest, const char *separators) {
    char *part = *rest;
    *rest += strcspn(part, separators);
    if (**rest != '\0')
        *(*rest)++ = '\0';
    return part;
}

char *proof_next_word(ProofReader *reader) {
    reader->rest += strspn(reader->rest, " \r\n");
    return proof_next_part(&reader->rest, " \r\n");
}

int proof_number(const char *text) {
    const size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits <= 9 && !text[digits] ? (int)strtol(text, NULL, 10) : -1;
}

bool proof_read_plies(ProofReader *reader, int *plies) {
    const char *word = proof_next_word(reader);
    *plies = !reader->theorem->mate && strcmp(word, "any") == 0 ? NO_BOUND : proof_number(word);
    return *plies >= 0 || error_set(reader->error, "expected a number of plies");
}

bool proof_read_hand(ProofReader *reader, Hand *hand) {
    char *text = proof_next_word(reader);
    *hand = 0;
    for (text += strcmp(text, "-") == 0; *text; text++) {
        const long count = isdigit((unsigned char)*text) ? strtol(text, &text, 10) : 1;
        const Kind kind = rules_kind_of_letter(reader->theorem->pos.rules, *text);
        if (!*text || kind == NO_KIND || kind == KING || count > MAX_PAWNS ||
            hand_count(*hand, kind) > 0)
            return error_set(reader->error, "expected a hand");
        *hand += hand_of(kind) * (Hand)count;
    }
    return true;
}

static bool expect_word(ProofReader *reader, const char *word) {
    return strcmp(proof_next_word(reader), word) == 0 ||
           error_set(reader->error, "expected \"%s\"", word);
}

bool proof_read_key(ProofReader *reader, const char *key) {
    return next_line(reader) && expect_word(reader, key);
}

static bool read_choice(ProofReader *reader, const char *key, const char *no, const char *yes,
                        bool *value) {
    if (!proof_read_key(reader, key))
        return false;
    const char *word = proof_next_word(reader);
    *value = strcmp(word, yes) == 0;
    return *value || strcmp(word, no) == 0 ||
           error_set(reader->error, "expected %s or %s", no, yes);
}

static bool read_position(ProofReader *reader, Position *pos) {
    if (!proof_read_key(reader, "game"))
        return false;
    const Game *game = game_named(proof_next_word(reader));
    if (!game)
        return error_set(reader->error, "there is no such game");
    if (!proof_read_key(reader, "zone"))
        return false;
    const int zone = proof_number(proof_next_word(reader));
    bool pawn_drop_mate = false;
    bool try_rule = false;
    if (!read_choice(reader, "pawn-drop-mate", "off", "on", &pawn_drop_mate) ||
        !read_choice(reader, "try-rule", "off", "on", &try_rule))
        return false;
    const RuleSettings settings = {zone, pawn_drop_mate ? SETTING_ON : SETTING_OFF,
                                   try_rule ? SETTING_ON : SETTING_OFF};
    const Rules *rules = rules_with(game->id, settings, reader->error);
    return rules && proof_read_key(reader, "sfen") &&
           sfen_parse(pos, rules, reader->rest, NULL, reader->error);
}

bool proof_read_head(ProofReader *reader) {
    Theorem *theorem = reader->theorem;
    reader->unreadable = true;
    if (!proof_read_key(reader, PROOF_MAGIC))
        return error_set(reader->error, "not a proof: it must begin with \"%s\"", PROOF_MAGIC);
    const int version = proof_number(proof_next_word(reader));
    if (version != PROOF_VERSION && version != BRINKMATE_PROOF_VERSION)
        return error_set(reader->error, "this program reads proofs up to version %d",
                         BRINKMATE_PROOF_VERSION);
    reader->unreadable = false;
    theorem->brinkmate = theorem->mate = version == BRINKMATE_PROOF_VERSION;
    bool gote = false;
    if (!read_position(reader, &theorem->pos) ||
        !read_choice(reader, "attacker", "sente", "gote", &gote))
        return false;
    theorem->attacker = gote ? GOTE : SENTE;
    const Color defender = opponent(theorem->attacker);
    if (theorem->pos.king[defender] == NO_SQUARE ||
        (theorem->pos.turn == defender && !position_in_check(&theorem->pos) && !theorem->brinkmate))
        return error_set(reader->error, "the defender has no king, or is to move and not in check");
    const bool has_claim = theorem->brinkmate
                               ? proof_read_key(reader, "claim") && expect_word(reader, "brinkmate")
                               : read_choice(reader, "claim", "nomate", "mate", &theorem->mate);
    return has_claim && proof_read_plies(reader, &theorem->plies);
}

bool proof_read_node_number(ProofReader *reader, int id) {
    return next_line(reader) && (proof_number(proof_next_word(reader)) == id ||
                                 error_set(reader->error, "expected node %d", id));
}

bool proof_read_end(ProofReader *reader) {
    if (!proof_read_key(reader, "end"))
        return false;
    while (!*proof_next_word(reader))
        if (!next_line(reader))
            return !reader->rest;
    return error_set(reader->error, "there is text after the end");
}
