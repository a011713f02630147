"""The reference problem sets and referee, which are kept outside the project."""

import csv
import functools
import importlib.machinery
import importlib.util
import os
import sys
from pathlib import Path
from typing import Any

SHARED = Path(os.environ["TSUME_SHARED"])


@functools.cache
def load_referee() -> Any:
    loader = importlib.machinery.SourceFileLoader("referee", str(SHARED / "tools/referee"))
    module = importlib.util.module_from_spec(importlib.util.spec_from_loader("referee", loader))
    sys.modules["referee"] = module
    loader.exec_module(module)
    return module


def problem_file(name: str) -> Path:
    return SHARED / "problems" / f"{name}.tsv"


def problem_rows(name: str) -> list[dict[str, str]]:
    with open(problem_file(name), encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
