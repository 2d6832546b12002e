"""Checks that a replay has reported as the run that made its bundle did.

Usage: same-verdicts.py FUZZ_JSON REPLAY_JSON
"""

import json
import pathlib
import sys

run, replay = (json.loads(pathlib.Path(path).read_text()) for path in sys.argv[1:])
for key in ("seed", "cases", "verdicts", "launches", "launched"):
    assert run[key] == replay[key], (key, run[key], replay[key])
assert run["launched"] > 0
assert replay["differences"] == []


def findings(report):
    return {(x["signature"], x["status"], x["hits"]) for x in report["findings"]}


assert findings(run) == findings(replay)
