"""Prints the parts of a run's JSON that depend on its cases alone."""

import json
import sys

run = json.load(sys.stdin)
hits = {finding["signature"]: finding["hits"] for finding in run["findings"]}
stable = {key: run[key] for key in ("cases", "verdicts", "targets", "rules")}
print(json.dumps(stable | {"hits": hits}, indent=1, sort_keys=True))
