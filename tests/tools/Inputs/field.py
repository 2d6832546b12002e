"""Prints Python expressions of `x`, the JSON on the standard input."""

import json
import sys

x = json.load(sys.stdin)
for expression in sys.argv[1:]:
    print(eval(expression))
