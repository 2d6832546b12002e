"""Prints the format, columns, indexes and foreign keys of a workdir's store.

The text of the CREATE statements is left out, since ALTER TABLE changes its layout.

Usage: schema.py WORKDIR
"""

import sqlite3
import sys

PRAGMAS = {
    "table": ("table_xinfo", "index_list", "foreign_key_list"),
    "index": ("index_xinfo",),
}

store = sqlite3.connect(sys.argv[1] + "/misfold.db")
print("format", *store.execute("PRAGMA user_version").fetchone())
for kind, name in store.execute(
    "SELECT type, name FROM sqlite_schema ORDER BY name"
).fetchall():
    for pragma in PRAGMAS[kind]:
        for row in store.execute(f"PRAGMA {pragma}({name})"):
            print(name, pragma, row)
