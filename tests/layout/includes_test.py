"""Includes run one way between the folders of src, as doc/architecture.md draws them."""

import re
import unittest
from graphlib import TopologicalSorter

from program import SOURCE

# A folder may include these, and whatever they may.
BELOW = {
    "base": [],
    "rules": ["base"],
    "terminal": ["base"],
    "format": ["rules"],
    "search": ["rules"],
    "analysis": ["search"],
    "play": ["search"],
    "helpmate": ["search"],
    "report": ["format", "analysis", "play", "helpmate"],
    "api": ["report"],
    "cli": ["report", "terminal"],
    "cards": ["format", "terminal"],
    "tools": ["report"],
}


def reach(folder):
    return {folder}.union(*(reach(lower) for lower in BELOW[folder]))


def includes():
    """Each file of src, and a file of src that it includes."""
    root = SOURCE / "src"
    for path in sorted(root.rglob("*.[ch]")):
        for name in re.findall(r'^#include "(\w+/.*)"', path.read_text("utf-8"), re.M):
            yield str(path.relative_to(root)), name


def top(name):
    return name.split("/")[0]


class IncludesTest(unittest.TestCase):
    def test_no_folder_includes_one_above_it(self):
        upward = [pair for pair in includes() if top(pair[1]) not in reach(top(pair[0]))]
        self.assertEqual(upward, [])

    def test_the_search_is_seen_through_solver_h_alone(self):
        seen = {
            name
            for file, name in includes()
            if top(name) == "search" and top(file) not in ("search", "tools")
        }
        self.assertEqual(seen, {"search/solver.h"})

    def test_no_modules_include_each_other(self):
        modules = TopologicalSorter()
        for file, name in includes():
            if file[:-2] != name[:-2]:
                modules.add(file[:-2], name[:-2])
        self.assertIn("search/solver", list(modules.static_order()))

    def test_every_folder_lists_on_one_screen(self):
        folders = [path for path in (SOURCE / "src").rglob("*") if path.is_dir()]
        crowded = [path.name for path in folders if len(list(path.iterdir())) > 30]
        self.assertEqual(crowded, [])


if __name__ == "__main__":
    unittest.main()
