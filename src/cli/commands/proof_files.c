#include "cli/commands/proof_files.h"

#include "analysis/proof/proof.h"
#include "base/numbered_file.h"
#include "cli/output.h"
#include "rules/setup.h"
#include "rules/verify.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Input is read as it comes, so the first proof is held until it is known to be the only one.
typedef struct {
    pthread_mutex_t lock;
    const char *path;
    bool is_directory;
    long problems;
    Proof held;
    char *held_name; // NULL if none is held
} ProofFiles;

// `solve --proof a.kif b.kif` must not cost the user a.kif.
static bool may_replace(const char *path, Error *error) {
    if (!file_has_content(path))
        return true;
    FILE *file = fopen(path, "re");
    if (!file)
        return error_from_errno(error, "cannot read %s", path);
    char start[sizeof PROOF_MAGIC] = "";
    const bool is_proof = fgets(start, sizeof start, file) && strcmp(start, PROOF_MAGIC) == 0;
    fclose(file);
    return is_proof || error_set(error, "--proof will not replace %s, which is not a proof", path);
}

static bool is_about(const Theorem *theorem, const Position *pos, Color attacker) {
    return theorem->pos.rules == pos->rules && position_equal(&theorem->pos, pos) &&
           theorem->attacker == attacker;
}

// A valid proof of as much, or of a quicker mate, makes another needless.
static bool proves_the_same(FILE *file, const void *argument) {
    const Proof *proof = argument;
    const bool is_mate = proof->verdict == VERDICT_MATE;
    const int plies = proof->plies == ANY_PLIES ? NO_BOUND : proof->plies;
    Theorem theorem;
    return proof_verify(file, &theorem, &(Error){0}) == PROOF_VALID &&
           is_about(&theorem, &proof->pos, proof->attacker) && theorem.mate == is_mate &&
           theorem.brinkmate == proof->is_brinkmate &&
           (is_mate ? theorem.plies <= plies : theorem.plies == plies);
}

// Returns the number of its name, or 0.
static int save_numbered(const Proof *proof, const char *path, Error *error) {
    const int found = numbered_file_find(path, proves_the_same, proof);
    AtomicFile file;
    if (found || !numbered_file_open(&file, path, error))
        return found;
    Buffer text = {0};
    const bool is_written = proof_write(proof, &text, &file, error);
    buffer_free(&text);
    if (is_written)
        return numbered_file_commit(&file, error);
    atomic_file_abandon(&file);
    return 0;
}

static bool save_in_directory(Context *context, const Proof *proof, const char *name) {
    Buffer path = {0};
    path_add_entry(&path, context->options->proof, name, "proof");
    const int number = path.failed ? error_out_of_memory(&context->error)
                                   : save_numbered(proof, path.data, &context->error);
    if (number > 1)
        CONTEXT_NOTE_NUMBERED(context, N_("its name was taken, so the proof is %s"), path.data,
                              number);
    buffer_free(&path);
    return number > 0;
}

static bool is_stale(const char *path, const Problem *problem) {
    FILE *file = file_has_content(path) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    Theorem theorem;
    const bool is_other = proof_verify(file, &theorem, &(Error){0}) == PROOF_VALID &&
                          !is_about(&theorem, &problem->pos, problem->attacker);
    fclose(file);
    return is_other;
}

// `verify` would pass another position's proof under the name of a problem that has none.
static bool move_stale_aside(Context *context, const Problem *problem, const char *name) {
    const char *given = context->options->proof;
    Buffer path = {0};
    Buffer aside = {0};
    if (name) {
        path_add_entry(&path, given, name, "proof");
        path_add_entry(&aside, given, name, "old.proof");
    } else {
        buffer_add(&path, given);
        buffer_printf(&aside, "%s.old", given);
    }
    bool is_clear = !(path.failed || aside.failed) || error_out_of_memory(&context->error);
    if (is_clear && is_stale(path.data, problem)) {
        const int number = numbered_file_move(path.data, aside.data, &context->error);
        is_clear = number > 0;
        if (is_clear)
            CONTEXT_NOTE_NUMBERED(context,
                                  N_("another position's proof had its name, and is now %s"),
                                  aside.data, number);
    }
    buffer_free(&path);
    buffer_free(&aside);
    return is_clear;
}

static void drop_held(ProofFiles *files) {
    proof_free(&files->held);
    free(files->held_name);
    files->held_name = NULL;
}

static bool use_directory(ProofFiles *files, Context *context) {
    Error *error = &context->error;
    struct stat info;
    const bool exists = stat(files->path, &info) == 0;
    bool ready = true;
    if (exists && !S_ISDIR(info.st_mode))
        ready = error_set(error, "--proof needs a directory for several problems, but %s is a file",
                          files->path);
    else if (mkdir(files->path, 0777) != 0 && errno != EEXIST)
        ready = error_from_errno(error, "cannot make the directory %s", files->path);
    files->is_directory = ready;
    if (ready && files->held_name)
        ready = save_in_directory(context, &files->held, files->held_name);
    drop_held(files);
    return ready;
}

static bool is_plainly_a_batch(const Options *options) {
    return output_names_directory(options->proof) || options->given[OPT_SHARD] || options->resume ||
           options->given[OPT_COOK_PROOF] || options->argument_count + options->sfen_count > 1 ||
           (options->argument_count == 1 && *options->arguments[0] &&
            output_names_directory(options->arguments[0]));
}

Status proof_files_begin(Context *context) {
    const char *path = context->options->proof;
    if (!*path || strcmp(path, "-") == 0)
        return context_fail(context, "--proof needs the name of a file or a directory");
    const char *output = context->options->output;
    if (output && paths_are_same(path, output) && !output_names_directory(path))
        return context_fail(context, "--proof and --output name the same file");
    if (!may_replace(path, &context->error))
        return STATUS_ERROR;
    ProofFiles *files = malloc(sizeof *files);
    if (!files)
        return context_fail(context, "out of memory");
    *files = (ProofFiles){PTHREAD_MUTEX_INITIALIZER, .path = path};
    if (is_plainly_a_batch(context->options) && !use_directory(files, context)) {
        free(files);
        return STATUS_ERROR;
    }
    context->state = files;
    context->wants_names = true;
    return STATUS_OK;
}

Status proof_files_end(Context *context) {
    ProofFiles *files = context->state;
    const bool saved = !files->held_name || proof_save(&files->held, files->path, &context->error);
    if (files->is_directory)
        directory_sync(files->path);
    drop_held(files);
    free(files);
    context->state = NULL;
    return saved ? STATUS_OK : STATUS_ERROR;
}

// Counts the problem, and saves or takes over its proof, if it has one.
bool proof_files_add(Context *context, const Problem *problem, Proof *proof) {
    ProofFiles *files = context->state;
    const char *name = *problem->name ? problem->name : "position";
    pthread_mutex_lock(&files->lock);
    const bool is_one_of_several = ++files->problems > 1 || problem->index > 0;
    bool done = files->is_directory || !is_one_of_several || use_directory(files, context);
    const bool is_directory = files->is_directory;
    if (done && proof && !is_directory) {
        files->held = *proof;
        *proof = (Proof){0};
        files->held_name = strdup(name);
        done = files->held_name || error_out_of_memory(&context->error);
    } else if (done && !is_directory) {
        done = move_stale_aside(context, problem, NULL);
    }
    pthread_mutex_unlock(&files->lock);
    if (!done || !is_directory)
        return done;
    return proof ? save_in_directory(context, proof, name)
                 : move_stale_aside(context, problem, name);
}

ProofStatus proof_files_verify(const Context *context, const Problem *problem, Theorem *theorem,
                               Error *error) {
    (void)context;
    const char *path = problem->path;
    if (strcmp(path, "-") == 0)
        return proof_verify(stdin, theorem, error);
    FILE *file = fopen(path, "re");
    if (!file) {
        error_from_errno(error, "cannot read it");
        return PROOF_UNREADABLE;
    }
    const ProofStatus status = proof_verify(file, theorem, error);
    fclose(file);
    return status;
}
