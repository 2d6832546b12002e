#!/usr/bin/env python3
"""Times how long `misfold fuzz` takes to find each of the bugs in planted/.

Each run has one executor and no corpus, and is stopped at the first finding that is
blamed on the planted bug. Arguments after `--` are passed on to `misfold fuzz`.
"""

import argparse
import json
import math
import re
import signal
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

HERE = Path(__file__).parent
BUILD = HERE.parent / "build"
MODES = {"feedback": [], "no-feedback": ["--no-feedback"]}


@dataclass
class Run:
    bug: str
    mode: str
    seed: int
    # The time until the bug was first hit, not counting triage. None if it never was.
    seconds: float | None = None


def all_bugs() -> list[str]:
    examples = (HERE / "planted/examples.mlir").read_text()
    return re.findall(r"^func\.func @(\w+)", examples, re.MULTILINE)


def measure(run: Run, args: argparse.Namespace) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        command = [
            args.misfold,
            "fuzz",
            f"--load-pass-plugin={args.plugin}",
            f"--passes=--planted-rewrites=bug={run.bug}",
            # With this pass and target, no MLIR code with known bugs runs, so those
            # cannot distort the times.
            "--target=rewrite",
            "--no-known",
            "--no-corpus",
            "-j1",
            f"--seed={run.seed}",
            f"--time={args.limit}s",
            f"--workdir={scratch}/work",
            "--json",
            *MODES[run.mode],
            *args.extra,
        ]
        summary = Path(scratch, "summary.json")
        log = []
        with (
            summary.open("w") as output,
            subprocess.Popen(
                command, stdout=output, stderr=subprocess.PIPE, text=True
            ) as fuzzer,
        ):
            assert fuzzer.stderr
            is_ending = False
            for line in fuzzer.stderr:
                log.append(line)
                is_ending |= line.startswith("Tested ")
                # A second signal would abandon the summary.
                if not is_ending and f" / {run.bug} on " in line:
                    fuzzer.send_signal(signal.SIGINT)
                    is_ending = True
        if fuzzer.returncode not in (0, 1):
            raise RuntimeError(f"{' '.join(command)}\n{''.join(log[-10:])}")
        findings = json.loads(summary.read_text())["findings"]

    run.seconds = min(
        (f["first_seen_seconds"] for f in findings if f["pattern"] == run.bug),
        default=None,
    )
    return run


def times_of(runs: list[Run]) -> list[float]:
    return [math.inf if run.seconds is None else run.seconds for run in runs]


def row(title: str, runs: list[Run], args: argparse.Namespace) -> str:
    def shown(seconds: float) -> str:
        return f">{args.limit:g}" if math.isinf(seconds) else f"{seconds:.2f}"

    cells = [title]
    for mode in args.modes:
        times = times_of([run for run in runs if run.mode == mode])
        found = sum(map(math.isfinite, times))
        cells += [f"{found}/{len(times)}"]
        cells += [shown(statistics.median(times)), shown(max(times))]
    return f"| {' | '.join(cells)} |"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misfold", default=str(BUILD / "bin/misfold"))
    parser.add_argument(
        "--plugin", default=str(BUILD / "benchmarks/planted/PlantedRewrites.so")
    )
    parser.add_argument(
        "--bugs", nargs="+", choices=all_bugs(), default=all_bugs(), metavar="BUG"
    )
    parser.add_argument("--modes", nargs="+", choices=MODES, default=list(MODES))
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3, 4, 5])
    parser.add_argument("--limit", type=float, default=60, help="seconds for a run")
    parser.add_argument("-j", "--jobs", type=int, default=1, help="runs at a time")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write the runs here")
    parser.add_argument("extra", nargs="*", help="for `misfold fuzz`, after --")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    heads = [f"{mode}: found | median s | worst s" for mode in args.modes]
    print(f"| Bug | {' | '.join(heads)} |")
    print("|---|" + "--:|" * 3 * len(args.modes))

    runs: list[Run] = []
    pool = ThreadPoolExecutor(args.jobs)
    try:
        pending = {
            bug: [
                pool.submit(measure, Run(bug, mode, seed), args)
                for mode in args.modes
                for seed in args.seeds
            ]
            for bug in args.bugs
        }
        for bug, futures in pending.items():
            own = [future.result() for future in futures]
            print(row(bug, own, args), flush=True)
            runs += own
    except (OSError, RuntimeError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    finally:
        pool.shutdown(cancel_futures=True)

    print(row("**all**", runs, args))
    if args.json:
        report = {"limit": args.limit, "runs": [asdict(run) for run in runs]}
        args.json.write_text(json.dumps(report, indent=2) + "\n")
    return 0 if all(run.seconds is not None for run in runs) else 1


if __name__ == "__main__":
    sys.exit(main())
