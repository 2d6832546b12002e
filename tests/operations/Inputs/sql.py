"""Runs statements on a workdir's store, and prints their rows.

Usage: sql.py WORKDIR STATEMENT...
"""

import sqlite3
import sys

with sqlite3.connect(sys.argv[1] + "/misfold.db", timeout=30) as store:
    for statement in sys.argv[2:]:
        for row in store.execute(statement):
            print(*row)
