"""Fails if a sanitizer has reported on misfold's own code.

Usage: sanitizer_reports.py FOLDER

MLIR is not instrumented, but ASan sees what it passes to free() and memcpy(). Its
bugs are what the tests are there to provoke, and so are not counted. Nor is a worker
that reaches its limit on memory.
"""

import pathlib
import re
import sys

RUNTIME = re.compile(r"libclang_rt|libc\.so|libstdc\+\+")
COMPILER = re.compile(r"lib(MLIR|LLVM)|Planted\w*\.(so|cpp)")


def is_ours(report):
    frames = re.findall(r"^ +#\d+ .*", report, re.MULTILINE)
    first = next((frame for frame in frames if not RUNTIME.search(frame)), "")
    is_error = re.search("ERROR: |runtime error: ", report)
    return is_error and "out-of-memory" not in report and not COMPILER.search(first)


reports = [p.read_text(errors="replace") for p in pathlib.Path(sys.argv[1]).glob("*")]
ours = list(filter(is_ours, reports))
print(*ours[:5], f"{len(ours)} of {len(reports)} reports are on misfold", sep="\n")
sys.exit(bool(ours))
