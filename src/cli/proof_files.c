#include "cli/proof_files.h"

#include "base/resources.h"
#include "cli/output.h"
#include "rules/verify.h"
#include "search/proof.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// A proof must come out whole even where --memory leaves only a tiny table.
#define LEAST_PROOF_MEMORY (256 * MIB)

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
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size == 0)
        return true;
    FILE *file = fopen(path, "re");
    if (!file)
        return error_from_errno(error, "read", path);
    char start[sizeof PROOF_MAGIC] = "";
    const bool is_proof = fgets(start, sizeof start, file) && strcmp(start, PROOF_MAGIC) == 0;
    fclose(file);
    return is_proof || error_set(error, "--proof will not replace %s, which is not a proof", path);
}

static bool save_in_directory(const ProofFiles *files, const Proof *proof, const char *name,
                              Error *error) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s.proof", files->path, name);
    const bool saved =
        path.failed ? error_out_of_memory(error) : proof_save(proof, path.data, error);
    buffer_free(&path);
    return saved;
}

static void drop_held(ProofFiles *files) {
    proof_free(&files->held);
    free(files->held_name);
    files->held_name = NULL;
}

static bool use_directory(ProofFiles *files, Error *error) {
    struct stat info;
    const bool exists = stat(files->path, &info) == 0;
    bool ready = true;
    if (exists && !S_ISDIR(info.st_mode))
        ready = error_set(error, "--proof needs a directory for several problems, but %s is a file",
                          files->path);
    else if (mkdir(files->path, 0777) != 0 && errno != EEXIST)
        ready = error_from_errno(error, "make the directory", files->path);
    files->is_directory = ready;
    if (ready && files->held_name)
        ready = save_in_directory(files, &files->held, files->held_name, error);
    drop_held(files);
    return ready;
}

static bool is_plainly_a_batch(const Options *options) {
    return output_names_directory(options->proof) || options->given[OPT_SHARD] || options->resume ||
           options->argument_count + options->sfen_count > 1 ||
           (options->argument_count == 1 && *options->arguments[0] &&
            output_names_directory(options->arguments[0]));
}

Status proof_files_begin(Context *context) {
    const char *path = context->options->proof;
    if (!path)
        return STATUS_OK;
    if (!*path || strcmp(path, "-") == 0)
        return context_fail(context, "--proof needs the name of a file or a directory");
    const char *output = context->options->output;
    if (output && strcmp(path, output) == 0 && !output_names_directory(path))
        return context_fail(context, "--proof and --output name the same file");
    if (!may_replace(path, &context->error))
        return STATUS_ERROR;
    ProofFiles *files = malloc(sizeof *files);
    if (!files)
        return context_fail(context, "out of memory");
    *files = (ProofFiles){PTHREAD_MUTEX_INITIALIZER, .path = path};
    if (is_plainly_a_batch(context->options) && !use_directory(files, &context->error)) {
        free(files);
        return STATUS_ERROR;
    }
    context->state = files;
    context->wants_names = true;
    return STATUS_OK;
}

Status proof_files_end(Context *context) {
    ProofFiles *files = context->state;
    if (!context->options->proof)
        return STATUS_OK;
    const bool saved = !files->held_name || proof_save(&files->held, files->path, &context->error);
    drop_held(files);
    free(files);
    context->state = NULL;
    return saved ? STATUS_OK : STATUS_ERROR;
}

// Counts the problem, and saves or takes over its proof, if it has one.
static bool put_away(ProofFiles *files, const Problem *problem, Proof *proof, Error *error) {
    const char *name = *problem->name ? problem->name : "position";
    pthread_mutex_lock(&files->lock);
    const bool is_one_of_several = ++files->problems > 1 || problem->index > 0;
    bool done = files->is_directory || !is_one_of_several || use_directory(files, error);
    const bool is_directory = files->is_directory;
    if (done && proof && !is_directory) {
        files->held = *proof;
        *proof = (Proof){0};
        files->held_name = strdup(name);
        done = files->held_name || error_out_of_memory(error);
    }
    pthread_mutex_unlock(&files->lock);
    return done && (!proof || !is_directory || save_in_directory(files, proof, name, error));
}

Status proof_files_add(Context *context, const Report *report, ProofSummary *summary) {
    const Problem *problem = report->problem;
    const bool has_verdict = report->solution->verdict != VERDICT_UNKNOWN;
    Proof proof = {0};
    const bool is_whole =
        has_verdict && proof_build(&proof, context->solver, &problem->pos, problem->attacker,
                                   &context->options->goal, report->solution,
                                   MAX(context->memory, LEAST_PROOF_MEMORY), &context->error);
    *summary = (ProofSummary){is_whole, proof.plies, proof.node_count};
    const StopReason limit = solver_stop_reason(context->solver);
    Status status = is_whole                            ? STATUS_OK
                    : has_verdict && limit == STOP_NONE ? STATUS_ERROR
                                                        : STATUS_UNKNOWN;
    if (status == STATUS_UNKNOWN)
        context_note(context, problem, "no proof is written: %s", limit_text(limit));
    if (!put_away(context->state, problem, is_whole ? &proof : NULL, &context->error))
        status = STATUS_ERROR;
    proof_free(&proof);
    return status;
}
