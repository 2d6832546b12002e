"""Checks that the JSON on the standard input has every field and value of FILE.

Usage: superset.py FILE
"""

import json
import pathlib
import sys


def compare(old, new, where):
    if isinstance(old, dict):
        for key, value in old.items():
            compare(value, new[key], f"{where}.{key}")
    elif isinstance(old, list):
        for index, pair in enumerate(zip(old, new, strict=True)):
            compare(*pair, f"{where}[{index}]")
    else:
        assert old == new, f"{where} was {old!r}, and is {new!r}"


compare(json.loads(pathlib.Path(sys.argv[1]).read_text()), json.load(sys.stdin), "")
