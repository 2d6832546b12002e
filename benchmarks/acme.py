#!/usr/bin/env python3
"""Measures misfold on examples/acme, a downstream project with three planted bugs.

`bugs` times each bug, from starting misfold until it reports the finding. `speed`
compares the linked MLIR with acme-opt, both with and without the agent.
"""

import argparse
import math
import os
import signal
import statistics
import subprocess
import tempfile
import threading
import time

from campaigns import ROOT, add_common_arguments, fuzz, print_table

ACME = ROOT / "examples/acme"
BUILD = ROOT / "build/tests/acme"
TOOL = f"--opt-tool={BUILD}/bin/acme-opt"
PLAIN_TOOL = f"--opt-tool={ROOT}/tests/downstream/Inputs/plain-acme-opt"
OWN_OPS = [f"--corpus={ACME}/test", "--allow-overflow"]
REFERENCE = "--reference-passes=--acme-to-linalg"
# For each bug, the flag that gives acme's ops a meaning, and the culprit.
BUGS = {
    "1": (REFERENCE, "acme-fuse / FoldScaleIntoRmsNorm"),
    "2": (f"--definitions={ACME}/definitions.mlir", "acme-to-linalg"),
    "3": (REFERENCE, "acme-hoist-slices / HoistSliceOverTranspose"),
}
PATIENCE = 60


def seconds_to_find(misfold: str, bug: str, seed: int) -> float:
    meaning, culprit = BUGS[bug]
    with tempfile.TemporaryDirectory() as workdir:
        command = [misfold, "fuzz", "--no-config", TOOL, *OWN_OPS, meaning]
        start = time.monotonic()
        with subprocess.Popen(
            [*command, f"--seed={seed}", f"--workdir={workdir}"],
            env=os.environ | {"ACME_BUG": bug},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            assert process.stderr
            timer = threading.Timer(PATIENCE, process.send_signal, [signal.SIGKILL])
            timer.start()
            is_found = any(
                culprit in line and not line.startswith("misfold: note")
                for line in process.stderr
            )
            seconds = time.monotonic() - start
            timer.cancel()
            process.kill()
    return seconds if is_found else math.inf


def time_bugs(options: argparse.Namespace) -> None:
    rows = []
    for bug in options.bugs:
        seeds = range(1, options.seeds + 1)
        times = [seconds_to_find(options.misfold, bug, seed) for seed in seeds]
        found = f"{sum(map(math.isfinite, times))} of {len(times)}"
        median = statistics.median(times)
        rows.append([bug, found, f"{median:.0f}", f"{max(times):.0f}"])
    print_table(["bug", f"seeds within {PATIENCE} s", "median s", "slowest s"], rows)


def compare_speed(options: argparse.Namespace) -> None:
    os.environ["ACME_BUILD"] = str(BUILD)
    rates = {}
    for name, flags in {
        "linked": [],
        "agent": [TOOL],
        "plain": [PLAIN_TOOL],
        "agent, own ops": [TOOL, *OWN_OPS, REFERENCE],
        "plain, own ops": [PLAIN_TOOL, *OWN_OPS, REFERENCE],
    }.items():
        run = fuzz(options, name, [*flags, "--seed=1", "--target=rewrite,cpu"])
        rates[name] = run["cases"] / run["seconds"]
    print_table(
        ["compiler", "cases a second", "against linked"],
        ([x, f"{y:.0f}", f"{y / rates['linked']:.2f}"] for x, y in rates.items()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["bugs", "speed"])
    parser.add_argument("--bugs", nargs="+", choices=BUGS, default=BUGS)
    parser.add_argument("--seeds", type=int, default=10)
    add_common_arguments(parser, time="60s")
    options = parser.parse_args()
    (time_bugs if options.what == "bugs" else compare_speed)(options)


if __name__ == "__main__":
    main()
