// cc run.c $(pkg-config --cflags --libs tsume) && ./a.out audit '{"time": 10}' <problem.kif
#include <stdio.h>
#include <tsume.h>

static bool print(TsumeEvent event, const char *text, size_t length, void *argument) {
    (void)argument;
    if (event == TSUME_ROW)
        return puts(text) != EOF;
    if (event == TSUME_TEXT || event == TSUME_PROOF)
        return fwrite(text, 1, length, stdout) == length;
    if (event == TSUME_NOTE)
        fprintf(stderr, "%s\n", text);
    return true;
}

int main(int argc, char **argv) {
    static char input[1 << 20];
    const size_t length = fread(input, 1, sizeof input, stdin);
    Tsume *tsume = argc >= 2 && length < sizeof input ? tsume_new(256, 1) : NULL;
    if (!tsume) {
        fputs("usage: run COMMAND [OPTIONS] <FILE, of less than 1 MiB\n", stderr);
        return 2;
    }
    const TsumeStatus status = tsume_run(tsume, argv[1], input, length, argv[2], print, NULL);
    if (status == TSUME_FAILED)
        fprintf(stderr, "%s\n", tsume_error(tsume));
    tsume_free(tsume);
    return status == TSUME_FAILED ? 2 : (int)status;
}
