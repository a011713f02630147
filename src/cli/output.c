#include "cli/output.h"

#include "cli/progress_line.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Output output_standard(void) {
    return (Output){.file.fd = -1};
}

bool output_names_directory(const char *path) {
    struct stat info;
    return strchr(path, '\0')[-1] == '/' || (stat(path, &info) == 0 && S_ISDIR(info.st_mode));
}

static bool is_standard_output(const char *path) {
    struct stat named;
    struct stat standard;
    return strcmp(path, "-") == 0 ||
           (stat(path, &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
            named.st_dev == standard.st_dev && named.st_ino == standard.st_ino);
}

bool output_open(Output *output, const char *path, Error *error) {
    *output = output_standard();
    if (!path || is_standard_output(path))
        return true;
    output->path = path;
    if (output_names_directory(path)) {
        output->kind = OUTPUT_DIRECTORY;
        return mkdir(path, 0777) == 0 || errno == EEXIST ||
               error_from_errno(error, "cannot make the directory %s", path);
    }
    if (!atomic_file_open_named(&output->file, path, PART_SUFFIX, error))
        return false;
    output->kind = output->file.temporary ? OUTPUT_FILE : OUTPUT_STREAM;
    return true;
}

bool output_truncate(Output *output, uint64_t size, Error *error) {
    const int fd = output->file.fd;
    return output->kind != OUTPUT_FILE ||
           (ftruncate(fd, (off_t)size) == 0 && lseek(fd, (off_t)size, SEEK_SET) >= 0) ||
           error_from_errno(error, "cannot write %s", output->path);
}

bool output_write(Output *output, const Buffer *text, Error *error) {
    if (text->length == 0)
        return true;
    if (output->kind == OUTPUT_STREAM)
        progress_line_erase();
    if (write_fully(output->path ? output->file.fd : STDOUT_FILENO, text->data, text->length))
        return true;
    output->is_gone = errno == EPIPE;
    return output->path ? error_from_errno(error, "cannot write %s", output->path)
                        : error_from_errno(error, "cannot write the output");
}

bool output_commit(Output *output, Error *error) {
    if (output->kind == OUTPUT_DIRECTORY)
        directory_sync(output->path);
    return atomic_file_commit(&output->file, error);
}

void output_suspend(Output *output) {
    atomic_file_suspend(&output->file);
}

void output_abandon(Output *output) {
    atomic_file_abandon(&output->file);
}
