// Writing a proof. Nodes are numbered as they are first mentioned, and listed in that order.
#include "analysis/proof/proof.h"
#include "rules/sfen.h"
#include "rules/verify.h"

#include <stdlib.h>

enum { FLUSH_BYTES = 1 << 16 };

typedef struct {
    const Proof *proof;
    Buffer *out;
    int32_t *numbers; // by node: its number in the text plus 1, or 0
    int32_t *order;   // by number: the node
    int32_t count;
} ProofWriter;

static void add_plies(const ProofWriter *writer, int plies) {
    if (writer->proof->verdict == VERDICT_NOMATE && plies == ANY_PLIES)
        buffer_add(writer->out, "any");
    else
        buffer_printf(writer->out, "%d", plies);
}

static void add_reply(ProofWriter *writer, const ProofEdge *edge) {
    const Rules *rules = writer->proof->pos.rules;
    buffer_add(writer->out, edge->reply == NO_MOVE ? "-" : usi_move(rules, edge->reply).text);
    if (edge->node < 0)
        return;
    if (writer->numbers[edge->node] == 0) {
        writer->order[writer->count] = edge->node;
        writer->numbers[edge->node] = ++writer->count;
    }
    buffer_printf(writer->out, ":%d", writer->numbers[edge->node] - 1);
}

static void add_head(ProofWriter *writer) {
    const Proof *proof = writer->proof;
    const Game *game = &proof->pos.rules->game;
    buffer_printf(writer->out, PROOF_MAGIC " %d\ngame %s\nzone %d\n",
                  proof->is_brinkmate ? BRINKMATE_PROOF_VERSION : PROOF_VERSION, game->name,
                  game->zone);
    buffer_printf(writer->out, "pawn-drop-mate %s\ntry-rule %s\n",
                  game->allows_pawn_drop_mate ? "on" : "off", game->has_try ? "on" : "off");
    buffer_printf(writer->out, "sfen %s\nattacker %s\nclaim %s ", sfen_of(&proof->pos, 1).text,
                  proof->attacker == SENTE ? "sente" : "gote",
                  proof->is_brinkmate              ? "brinkmate"
                  : proof->verdict == VERDICT_MATE ? "mate"
                                                   : "nomate");
    add_plies(writer, proof->plies);
    buffer_add(writer->out, "\nstart ");
    add_reply(writer, &proof->edges[0]);
    buffer_add_char(writer->out, '\n');
}

static void add_node(ProofWriter *writer, int32_t number) {
    const Rules *rules = writer->proof->pos.rules;
    const ProofNode *node = &writer->proof->nodes[writer->order[number]];
    buffer_printf(writer->out, "%d %s%s ", number,
                  !writer->proof->is_brinkmate ? ""
                  : node->is_brink             ? "brink "
                                               : "mate ",
                  node->hand ? sfen_hand(rules, SENTE, node->hand).text : "-");
    add_plies(writer, node->plies);
    for (int i = 0; i < node->edge_count; i++) {
        const ProofEdge *edge = &writer->proof->edges[node->first_edge + i];
        buffer_add_char(writer->out, ' ');
        buffer_add(writer->out, usi_move(rules, edge->move).text);
        buffer_add_char(writer->out, ':');
        add_reply(writer, edge);
    }
    buffer_add_char(writer->out, '\n');
}

static bool flush(Buffer *out, AtomicFile *file, size_t least, Error *error) {
    if (out->failed)
        return error_out_of_memory(error);
    if (!file || out->length < least)
        return true;
    const bool written = atomic_file_write(file, out->data, out->length, error);
    buffer_clear(out);
    return written;
}

bool proof_write(const Proof *proof, Buffer *out, AtomicFile *file, Error *error) {
    int32_t *numbers = calloc(2 * (size_t)proof->node_count + 1, sizeof *numbers);
    if (!numbers)
        return error_out_of_memory(error);
    ProofWriter writer = {proof, out, numbers, numbers + proof->node_count, 0};
    add_head(&writer);
    bool written = true;
    for (int32_t number = 0; written && number < writer.count; number++) {
        add_node(&writer, number);
        written = flush(out, file, FLUSH_BYTES, error);
    }
    free(numbers);
    buffer_add(out, "end\n");
    return written && flush(out, file, 0, error);
}

bool proof_save(const Proof *proof, const char *path, Error *error) {
    AtomicFile file;
    if (!atomic_file_open(&file, path, error))
        return false;
    Buffer text = {0};
    const bool written = proof_write(proof, &text, &file, error);
    buffer_free(&text);
    if (!written)
        atomic_file_abandon(&file);
    return written && atomic_file_commit(&file, error);
}
