"""python3 solve.py '4k4/9/4P4/9/9/9/9/9/9 b G 1' ...: solves each position with libtsume."""

import json
import sys
from ctypes import CDLL, CFUNCTYPE, c_bool, c_char_p, c_int, c_size_t, c_void_p
from typing import Any

FAILED = -1
ROW = 0
Callback = CFUNCTYPE(c_bool, c_int, c_char_p, c_size_t, c_void_p)

lib = CDLL("libtsume.so.0")
for function, result, parameters in [
    (lib.tsume_new, c_void_p, [c_size_t, c_int]),
    (lib.tsume_free, None, [c_void_p]),
    (lib.tsume_error, c_char_p, [c_void_p]),
    (lib.tsume_run, c_int, [c_void_p, c_char_p, c_char_p, c_size_t, c_char_p, Callback, c_void_p]),
]:
    function.restype, function.argtypes = result, parameters


def run(tsume: int, command: str, text: str, **options: Any) -> list[dict[str, Any]]:
    rows = []

    @Callback
    def receive(event: int, row: bytes, _length: int, _argument: int) -> bool:
        if event == ROW:
            rows.append(json.loads(row))
        return True

    data, settings = text.encode(), json.dumps(options).encode()
    if lib.tsume_run(tsume, command.encode(), data, len(data), settings, receive, None) == FAILED:
        raise ValueError(lib.tsume_error(tsume).decode())
    return rows


def main() -> None:
    tsume = lib.tsume_new(256, 1)
    if not tsume:
        raise MemoryError
    for row in run(tsume, "solve", "\n".join(sys.argv[1:]), time=10):
        print(row["verdict"] + ":", row.get("message") or " ".join(row["line"]) or "-")
    lib.tsume_free(tsume)


if __name__ == "__main__":
    main()
