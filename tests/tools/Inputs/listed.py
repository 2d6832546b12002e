"""Checks that each regression test is in exactly one row of the pages of bugs.

Usage: listed.py REGRESSIONS PAGES
"""

import fnmatch
import pathlib
import re
import sys

tests = [path.stem for path in pathlib.Path(sys.argv[1]).rglob("*.mlir")]
rows = {test: [] for test in tests}
errors = []
for page in pathlib.Path(sys.argv[2]).glob("*.md"):
    for line in page.read_text().splitlines():
        cells = line.strip("| ").split(" | ")
        globs = re.findall("`([^`]+)`", cells[-1]) if line.startswith("|") else []
        errors += [f"no test is {g}" for g in globs if not fnmatch.filter(tests, g)]
        for test in {test for g in globs for test in fnmatch.filter(tests, g)}:
            rows[test].append(page.name)
errors += [f"{test} is in {pages}" for test, pages in rows.items() if len(pages) != 1]
print(*sorted(errors), sep="\n")
sys.exit(bool(errors) or not tests)
