"""python3 solve.py '4k4/9/4P4/9/9/9/9/9/9 b G 1' ...: solves each position with libtsume."""

import sys
from ctypes import CDLL, c_bool, c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p

ERROR, UNKNOWN, MATE, NOMATE = -1, 0, 1, 2
USI = 0

lib = CDLL("libtsume.so.0")
for function, result, parameters in [
    (lib.tsume_new, c_void_p, [c_size_t, c_int]),
    (lib.tsume_free, None, [c_void_p]),
    (lib.tsume_error, c_char_p, [c_void_p]),
    (lib.tsume_read, c_bool, [c_void_p, c_char_p, c_char_p]),
    (lib.tsume_set_limits, None, [c_void_p, c_double, c_uint64]),
    (lib.tsume_solve, c_int, [c_void_p]),
    (lib.tsume_line, c_char_p, [c_void_p, c_int]),
]:
    function.restype, function.argtypes = result, parameters


def answer(tsume: int, position: str) -> str:
    verdict = lib.tsume_solve(tsume) if lib.tsume_read(tsume, position.encode(), None) else ERROR
    if verdict == ERROR:
        return "error: " + lib.tsume_error(tsume).decode()
    if verdict == MATE:
        return "mate: " + lib.tsume_line(tsume, USI).decode()
    return "no mate" if verdict == NOMATE else "unknown"


def main() -> None:
    tsume = lib.tsume_new(256, 1)
    if not tsume:
        raise MemoryError
    lib.tsume_set_limits(tsume, 10, 0)
    for position in sys.argv[1:]:
        print(answer(tsume, position))
    lib.tsume_free(tsume)


if __name__ == "__main__":
    main()
