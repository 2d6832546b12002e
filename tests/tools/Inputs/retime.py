"""Makes each kernel of a store's nth run take n ms, and "(machine)" 1 ms.

"(machine)" is the reference kernel that tracks the speed of the machine.
"""

import sqlite3
import struct
import sys

with sqlite3.connect(sys.argv[1]) as store:
    runs = store.execute("SELECT uuid FROM runs ORDER BY rowid").fetchall()
    for number, (run,) in enumerate(runs, 1):
        for test, ms in (("=", 1), ("!=", number)):
            samples = struct.pack("<20d", *(ms * (1000 + i) / 1e6 for i in range(20)))
            store.execute(
                f"UPDATE timings SET seconds = ? WHERE run = ? AND kernel {test} ?",
                (samples, run, "(machine)"),
            )
