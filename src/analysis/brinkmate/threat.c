#include "analysis/brinkmate/threat.h"

#include "rules/attacks.h"
#include "rules/movegen.h"

#include <string.h>

enum { MOST_PROOF_BYTES = 1 << 17 };

static void touch_path(Threat *threat, const Rules *rules, Move move) {
    threat->touched |= rules->bit[move_to(move)];
    if (!move_is_drop(move))
        threat->touched |= squares_between(rules, move_from(move), move_to(move));
}

// A piece attacks a square from wherever the other side's piece of its kind would attack from it.
static void add_reach(Threat *threat, const Position *pos, Square target) {
    for (Kind kind = PAWN; kind <= GOLD; kind++)
        threat->reach[kind] |= piece_attacks(pos->rules, piece_of(opponent(pos->turn), kind),
                                             target, position_occupied(pos));
}

// The attacker's lines to `target` that at most `blockers` pieces stand on, the king aside.
static void touch_lines(Threat *threat, const Position *pos, Square target, int blockers) {
    const Bitboard occupied = position_occupied(pos) ^ pos->rules->bit[pos->king[pos->turn]];
    FOR_EACH_SQUARE (sniper, snipers_of(pos, opponent(pos->turn), target)) {
        const Bitboard line = squares_between(pos->rules, target, sniper);
        if (bitboard_count(line & occupied) <= blockers)
            threat->touched |= line;
    }
}

// One more defending piece adds a reply to a check only by taking or blocking it, by relieving a
// pin, or by cutting the line that guards a flight; and it may attack the attacker's king.
static void add_check(Threat *threat, const Position *pos) {
    const Rules *rules = pos->rules;
    const Color attacker = opponent(pos->turn);
    const Square king = pos->king[pos->turn];
    touch_lines(threat, pos, king, 1);
    FOR_EACH_SQUARE (flight, rules->at[king].around & ~pos->side[pos->turn])
        if (!step_attackers(pos, attacker, flight))
            touch_lines(threat, pos, flight, 0);
    const Bitboard gap = squares_between(rules, king, bitboard_first(pos->checkers));
    if (!bitboard_has_many(pos->checkers))
        FOR_EACH_SQUARE (target, gap | pos->checkers)
            add_reach(threat, pos, target);
    if (pos->king[attacker] == NO_SQUARE)
        return;
    add_reach(threat, pos, pos->king[attacker]);
    // Whether a pawn may block there, or would be a banned mate, depends on much else.
    if (gap & rules->steps[piece_of(attacker, PAWN)][pos->king[attacker]])
        threat->touched = rules->board;
}

static void add_edge(Threat *threat, const Position *pos, const ProofEdge *edge) {
    touch_path(threat, pos->rules, edge->reply);
    if (edge->node < 0) {
        const Position mated = position_after(pos, edge->reply);
        add_check(threat, &mated);
    }
}

// From the visits of a replay that began after a pass in `pos`.
static void find_zone(Threat *threat, const Replay *replay, const Position *pos) {
    const ProofGraph graph = proof_graph(&threat->proof);
    threat->touched = 0;
    memset(threat->reach, 0, sizeof threat->reach);
    const Position passed = position_after(pos, MOVE_PASS);
    add_edge(threat, &passed, graph.edges);
    for (size_t place = 0; place < replay->visit_count; place++) {
        const ReplayVisit *visit = &replay->visits[place];
        Move moves[MAX_MOVES];
        add_check(threat, &visit->pos);
        for (int i = 0, count = legal_moves(&visit->pos, moves); i < count; i++) {
            const Position after = position_after(&visit->pos, moves[i]);
            touch_path(threat, pos->rules, moves[i]);
            add_edge(threat, &after,
                     proof_edge_for(&graph, &graph.nodes[visit->node], moves[i], i));
        }
    }
}

bool threat_survives(const Threat *threat, Replay *replay, const Position *pos, Move reply) {
    replay->visit_count = 0;
    if (!threat->has_proof || !hand_covers(pos->hand[opponent(pos->turn)], threat->hand))
        return false;
    const ProofGraph graph = proof_graph(&threat->proof);
    Position after = position_after(pos, reply);
    position_share_hands(&after, after.turn, threat->hand);
    return replay_mates(replay, &graph, graph.edges, &after);
}

void threat_prove(Threat *threat, Replay *replay, Solver *solver, const Position *pos,
                  const Answer *answer) {
    Position passed = position_after(pos, MOVE_PASS);
    threat->hand = answer->hand;
    position_share_hands(&passed, passed.turn, threat->hand);
    threat->has_proof = answer->verdict == VERDICT_MATE &&
                        proof_build_mate(&threat->proof, solver, &passed, passed.turn,
                                         MOST_PROOF_BYTES, &(Error){0});
    threat->has_proof = threat_survives(threat, replay, pos, MOVE_PASS);
    if (threat->has_proof)
        find_zone(threat, replay, pos);
}

bool threat_inherit(Threat *threat, const Threat *other, Replay *replay, const Position *pos) {
    if (!threat_survives(other, replay, pos, MOVE_PASS))
        return false;
    if (threat != other) {
        threat->proof.node_count = 0;
        threat->proof.edge_count = 0;
        threat->hand = other->hand;
        threat->has_proof = proof_append(&threat->proof, &other->proof);
    }
    if (threat->has_proof)
        find_zone(threat, replay, pos);
    return threat->has_proof;
}

void threat_free(Threat *threat) {
    proof_free(&threat->proof);
    threat->has_proof = false;
}
