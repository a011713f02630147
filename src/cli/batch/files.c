#include "cli/batch/files.h"

#include "base/file.h"
#include "base/random.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static uint64_t file_identity(const struct stat *info) {
    return mix64(mix64(info->st_dev) ^ info->st_ino);
}

static bool stat_input(const char *path, struct stat *info) {
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, info) : stat(path, info)) == 0;
}

// After `tsume solve . > answers`, reading our own output would never end.
static bool is_redirected_to(const struct stat *file) {
    struct stat output;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO && S_ISREG(file->st_mode); fd++)
        if (fstat(fd, &output) == 0 && file_identity(&output) == file_identity(file))
            return true;
    return false;
}

static int compare_names(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_passed_over(const Files *files, const FTSENT *entry) {
    static const char *const PATTERNS[] = {
        ".*",    "README*", "LICEN[CS]E*", "*.md",      "*.part",      "*.resume",
        "*.tmp", "*~",      "~$*",         "Thumbs.db", "desktop.ini", "*.png",
        "*.jpg", "*.jpeg",  "*.gif",       "*.svg",     "*.pdf"};
    if (entry->fts_level == FTS_ROOTLEVEL)
        return false;
    for (int i = 0; i < COUNT_OF(PATTERNS); i++)
        if (fnmatch(PATTERNS[i], entry->fts_name, FNM_CASEFOLD) == 0)
            return true;
    if (entry->fts_info == FTS_F)
        return is_redirected_to(entry->fts_statp);
    struct stat excluded;
    return entry->fts_info == FTS_D && files->excluded && stat(files->excluded, &excluded) == 0 &&
           file_identity(&excluded) == file_identity(entry->fts_statp);
}

static FilesStatus next_in_tree(Files *files, const char **path, Error *error) {
    for (FTSENT *entry; (entry = fts_read(files->tree));) {
        const int type = entry->fts_info;
        *path = entry->fts_path;
        if (is_passed_over(files, entry)) {
            fts_set(files->tree, entry, FTS_SKIP);
        } else if (type == FTS_F || type == FTS_SLNONE) {
            return FILES_FOUND;
        } else if (type == FTS_DNR || type == FTS_ERR || type == FTS_NS) {
            errno = entry->fts_errno;
            error_from_errno(error, "cannot read it");
            return FILES_ERROR;
        }
    }
    return FILES_END;
}

// FILES_END means that it is a directory, now being searched.
static FilesStatus take_path(Files *files, const char **path, Error *error) {
    char *const roots[] = {*files->paths++, NULL};
    *path = roots[0];
    struct stat info;
    if (!stat_input(*path, &info))
        return FILES_FOUND; // whoever opens it will say why not
    if (is_redirected_to(&info)) {
        error_set(error, "the output is redirected to this input");
        return FILES_ERROR;
    }
    if (!S_ISDIR(info.st_mode) || strcmp(*path, "-") == 0)
        return FILES_FOUND;
    files->tree = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
    files->tree_is_empty = true;
    if (files->tree)
        return FILES_END;
    error_from_errno(error, "cannot read it");
    return FILES_ERROR;
}

static FilesStatus go_on_in_tree(Files *files, const char **path, Error *error) {
    const FilesStatus status = next_in_tree(files, path, error);
    if (status != FILES_END) {
        files->tree_is_empty = false;
        return status;
    }
    files_close(files);
    if (!files->tree_is_empty)
        return FILES_END;
    *path = files->paths[-1];
    error_set(error, "the directory holds no files");
    return FILES_ERROR;
}

FilesStatus files_next(Files *files, const char **path, Error *error) {
    FilesStatus status = FILES_END;
    while (status == FILES_END && (files->tree || *files->paths))
        status = files->tree ? go_on_in_tree(files, path, error) : take_path(files, path, error);
    return status;
}

void files_close(Files *files) {
    if (files->tree)
        fts_close(files->tree);
    files->tree = NULL;
}

// Passes over what cannot be read.
static bool next_info(Files *files, struct stat *info) {
    const char *path = NULL;
    Error ignored;
    for (FilesStatus status; (status = files_next(files, &path, &ignored)) != FILES_END;)
        if (status == FILES_FOUND && stat_input(path, info))
            return true;
    return false;
}

uint64_t files_total_size(Files files) {
    uint64_t total = 0;
    bool is_known = true;
    for (struct stat info; is_known && next_info(&files, &info);) {
        is_known = S_ISREG(info.st_mode);
        total += (uint64_t)info.st_size;
    }
    files_close(&files);
    return is_known ? total : 0;
}

bool files_hold(Files files, const char *path) {
    struct stat target;
    if (stat(path, &target) != 0 || !S_ISREG(target.st_mode))
        return false;
    bool is_held = false;
    for (struct stat info; !is_held && next_info(&files, &info);)
        is_held = file_identity(&info) == file_identity(&target);
    files_close(&files);
    return is_held;
}

static bool files_name(char *const *paths, const char *path) {
    struct stat target;
    struct stat input;
    if (stat(path, &target) != 0)
        return false;
    for (; *paths; paths++)
        if (stat_input(*paths, &input) && file_identity(&input) == file_identity(&target))
            return true;
    return false;
}

bool files_enclose(char *const *paths, const char *directory) {
    char *real = realpath(directory, NULL);
    bool is_enclosed = false;
    for (char *end = real ? strchr(real, '\0') : NULL; end && !is_enclosed;
         end = strrchr(real, '/')) {
        *end = '\0';
        is_enclosed = files_name(paths, *real ? real : "/");
    }
    free(real);
    return is_enclosed;
}
