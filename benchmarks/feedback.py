#!/usr/bin/env python3
"""Compares libFuzzer's feedback with --no-feedback, on patterns reached and bugs found.

For each seed, both modes run at the same time, each with one job and no corpus. The
list of known bugs is on, so that time goes to fuzzing and not to reducing them again.
"""

import argparse
import statistics
from concurrent.futures import ThreadPoolExecutor

import campaigns
from campaigns import Run

MODES = {"feedback": [], "blind": ["--no-feedback"]}


def measures(run: Run, causes: campaigns.Causes) -> dict[str, int]:
    return {
        "cases": run["cases"],
        "patterns and folds that fired": len(run["patterns"]["fired"]),
        "signatures": len({finding["signature"] for finding in run["findings"]}),
        "bugs of docs/bugs/": len(causes.first_seen(run)),
    }


def summary(values: list[int]) -> str:
    return f"{statistics.median(values):,.0f} ({min(values):,} to {max(values):,})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--target", default="rewrite,cpu")
    campaigns.add_common_arguments(parser, time="5m")
    options = parser.parse_args()

    def fuzz(mode: str, seed: int) -> Run:
        flags = ["--no-corpus", "-j1", f"--seed={seed}", f"--target={options.target}"]
        return campaigns.fuzz(options, f"{mode}-{seed}", flags + MODES[mode])

    causes = campaigns.Causes(options.misfold)
    pairs = []
    with ThreadPoolExecutor(len(MODES)) as pool:
        for seed in range(1, options.seeds + 1):
            runs = pool.map(fuzz, MODES, [seed] * len(MODES))
            pairs.append([measures(run, causes) for run in runs])

    campaigns.print_table(
        ("Median (range)", "Feedback", "--no-feedback", "Seeds on which feedback wins"),
        (
            (
                name,
                summary([guided[name] for guided, _ in pairs]),
                summary([blind[name] for _, blind in pairs]),
                sum(guided[name] > blind[name] for guided, blind in pairs),
            )
            for name in pairs[0][0]
        ),
    )


if __name__ == "__main__":
    main()
