#!/usr/bin/env python3
"""Measures misfold on examples/acme, a downstream project with three planted bugs.

`bugs` times each bug, from starting misfold until it reports the finding. `speed`
compares the linked MLIR with acme-opt, both with and without the agent. `gate` runs
`misfold gate` on each bug, and on acme itself, with acme as the baseline.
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
from pathlib import Path

from campaigns import ROOT, add_common_arguments, fuzz, misfold_json, print_table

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


def run_gate(misfold: str, bug: str, seed: int, limit: str) -> tuple[list[str], float]:
    """The culprits that turn the gate red, and the seconds that the gate takes."""
    with tempfile.TemporaryDirectory() as folder:
        tool = Path(folder) / "acme-opt"
        wrap = [f"{ROOT}/tests/operations/Inputs/acme-with-bug", str(BUILD), bug]
        tool.write_bytes(subprocess.check_output(wrap))
        tool.chmod(0o755)
        flags = [f"--opt-tool={tool}", f"--baseline={BUILD}", *OWN_OPS, REFERENCE]
        flags += [f"--seed={seed}", f"--time={limit}", f"--workdir={folder}/out"]
        start = time.monotonic()
        run = misfold_json([misfold, "gate", "--no-config", *flags])
    return [
        " / ".join(filter(None, [x["pass"], x["pattern"]]))
        for x in run["findings"]
        if x["status"] in ("new", "regressed", "latent")
    ], time.monotonic() - start


def time_gate(options: argparse.Namespace) -> None:
    rows = []
    for bug in ["none", *options.bugs]:
        limit = options.time if bug == "none" else "5m"
        seeds = range(1, options.seeds + 1)
        runs = [run_gate(options.misfold, bug, seed, limit) for seed in seeds]
        red = f"{sum(bool(culprits) for culprits, _ in runs)} of {len(runs)}"
        named = ", ".join(sorted({x for culprits, _ in runs for x in culprits}))
        rows.append([bug, red, named, f"{max(seconds for _, seconds in runs):.0f}"])
    print_table(["bug", "red", "culprits", "slowest s"], rows)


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
    modes = {"bugs": time_bugs, "gate": time_gate, "speed": compare_speed}
    parser.add_argument("what", choices=modes)
    parser.add_argument("--bugs", nargs="*", choices=BUGS, default=BUGS)
    parser.add_argument("--seeds", type=int, default=10)
    add_common_arguments(parser, time="60s")
    options = parser.parse_args()
    modes[options.what](options)


if __name__ == "__main__":
    main()
