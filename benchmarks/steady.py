#!/usr/bin/env python3
"""Shows whether the throughput and memory use of a long default run stay flat.

It also prints the share of the executors' time spent on triage: blaming, reducing
and confirming findings.
"""

import argparse

import campaigns

PARTS = 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-j", "--jobs", type=int, default=2)
    campaigns.add_common_arguments(parser, time="30m")
    options = parser.parse_args()
    flags = [f"--seed={options.seed}", f"-j{options.jobs}"]
    run = campaigns.fuzz(options, f"steady-{options.seed}", flags)

    history = run["history"]
    length = max(len(history) // PARTS, 1)
    rows = []
    before = {"seconds": 0, "cases": 0}
    for start in range(0, len(history) - length + 1, length):
        part = history[start : start + length]
        last = part[-1]
        rate = (last["cases"] - before["cases"]) / (last["seconds"] - before["seconds"])
        peak = max(moment["executor_mb"] for moment in part)
        minutes = f"{last['seconds'] / 60:.1f}"
        others = last["supervisor_mb"], last["libfuzzer_mb"]
        rows.append((minutes, f"{rate:.0f}", peak, *others))
        before = last
    memories = [f"{name}, MB" for name in ("Executor", "Supervisor", "libFuzzer")]
    campaigns.print_table(("Until minute", "Cases a second", *memories), rows)
    print(f"triage took {run['triage_seconds'] / run['busy_seconds']:.1%} of the time")


if __name__ == "__main__":
    main()
