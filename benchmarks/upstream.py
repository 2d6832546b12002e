#!/usr/bin/env python3
"""Runs `misfold check` on a folder of MLIR's own tests, with their RUN lines.

Prints how many functions are judged, why the others are not, the slowest files and
every finding. A function counts as judged if it has a pass or a finding on some
target, under at least one of its file's pipelines. Functions that expect an error, or
that MLIR cannot read, are left out.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from campaigns import ROOT, Run, print_table

FINDINGS = {"wrong-result", "invalid-ir", "crash", "timeout"}
LEFT_OUT = re.compile(r"expects an error|^mlir-opt \S+ cannot read the program")
PATIENCE = 120


def check(options: argparse.Namespace, file: Path) -> Run:
    command = [options.misfold, "check", str(file), "--json"]
    command += options.flags
    start = time.monotonic()
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=PATIENCE
        )
        results = json.loads(done.stdout)["results"] if done.stdout.strip() else []
        errors = done.stderr
    except subprocess.TimeoutExpired:
        results, errors = [], "stopped"
    seconds = time.monotonic() - start
    print(f"{seconds:.0f} s {file}", file=sys.stderr)
    return {"file": str(file), "seconds": seconds, "results": results, "errors": errors}


def kind_of(result: Run) -> str:
    """The reason without its numbers and symbol names, so that like ones add up."""
    reason = re.sub(r"@[\w.$]+", "@f", result["reason"])
    return f"{result['verdict']}: " + re.sub(r"\d+", "N", reason)[:90]


def report(runs: list[Run]) -> None:
    functions: dict[tuple[str, int, str], list[Run]] = defaultdict(list)
    for run in runs:
        for result in run["results"]:
            if result["function"] and not LEFT_OUT.search(result["reason"]):
                key = (result["file"], result["line"], result["function"])
                functions[key].append(result)
    reasons = Counter(
        kind_of(results[0])
        for results in functions.values()
        if not any(result["verdict"] in FINDINGS | {"pass"} for result in results)
    )
    judged = len(functions) - reasons.total()
    print(f"{judged} of {len(functions)} functions: {judged / len(functions):.1%}\n")
    print_table(
        ["functions", "not judged"], [[n, r] for r, n in reasons.most_common(60)]
    )
    slowest = sorted(runs, key=lambda run: -run["seconds"])[:5]
    print_table(["s", "file"], [[f"{r['seconds']:.0f}", r["file"]] for r in slowest])
    findings = Counter(
        (result["status"], result["signature"])
        for results in functions.values()
        for result in results
        if result["verdict"] in FINDINGS
    )
    rows = [[count, *kind] for kind, count in sorted(findings.items())]
    print_table(["hits", "status", "signature"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="such as llvm-project/mlir/test/Dialect"
    )
    parser.add_argument(
        "flags", nargs="*", help="for misfold check, after a --: -- --target rewrite"
    )
    parser.add_argument("--misfold", default=str(ROOT / "build/bin/misfold"))
    parser.add_argument(
        "--jobs", type=int, default=1, help="files checked side by side"
    )
    parser.add_argument(
        "--save", type=Path, help="write every result to this JSON file"
    )
    options = parser.parse_intermixed_args()
    with ThreadPoolExecutor(options.jobs) as pool:
        files = sorted(options.folder.rglob("*.mlir"))
        runs = list(pool.map(lambda file: check(options, file), files))
    if options.save:
        options.save.write_text(json.dumps(runs))
    report(runs)


if __name__ == "__main__":
    main()
