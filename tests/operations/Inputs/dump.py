"""Prints every row and every file of a workdir, sorted, so that dumps compare."""

import hashlib
import pathlib
import sqlite3
import sys

workdir = pathlib.Path(sys.argv[1])
store = sqlite3.connect(workdir / "misfold.db")
assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
print(*sorted(store.iterdump()), sep="\n")
for path in sorted(workdir.rglob("*")):
    if path.is_file() and path.name != "misfold.db":
        print(path.relative_to(workdir), hashlib.sha1(path.read_bytes()).hexdigest())
