// cc solve.c $(pkg-config --cflags --libs tsume) && ./a.out '4k4/9/4P4/9/9/9/9/9/9 b G 1'
#include <stdio.h>
#include <tsume.h>

int main(int argc, char **argv) {
    Tsume *tsume = argc == 2 ? tsume_new(256, 1) : NULL;
    if (!tsume)
        return 2;
    tsume_set_limits(tsume, 10, 0);
    const TsumeVerdict verdict =
        tsume_read(tsume, argv[1], NULL) ? tsume_solve(tsume) : TSUME_ERROR;
    if (verdict == TSUME_ERROR)
        fprintf(stderr, "%s\n", tsume_error(tsume));
    else if (verdict == TSUME_MATE)
        printf("mate in %d: %s\n", tsume_plies(tsume), tsume_line(tsume, TSUME_JAPANESE));
    else
        puts(verdict == TSUME_NOMATE ? "no mate" : "unknown");
    tsume_free(tsume);
    return verdict == TSUME_MATE ? 0 : 1;
}
