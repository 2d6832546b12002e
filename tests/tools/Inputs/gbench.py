"""Prints what Google Benchmark would for one function, with fixed times.

Usage: gbench.py HOST MICROSECONDS REPETITIONS
"""

import json
import sys

host, time, count = sys.argv[1], float(sys.argv[2]), int(sys.argv[3])
common = {"name": "BM_copy/64", "run_type": "iteration", "time_unit": "us"}
entries = [common | {"real_time": time * (1 + i % 5 / 100)} for i in range(count)]
entries.append({"name": "BM_copy/64_cv", "run_type": "aggregate", "x": float("nan")})
context = {"date": "2026-03-01T00:30:00+01:00", "host_name": host}
json.dump({"context": context, "benchmarks": entries}, sys.stdout, indent=2)
